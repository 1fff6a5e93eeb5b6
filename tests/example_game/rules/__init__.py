"""Top Dog: everyone votes for someone else, and the most voted scores."""
