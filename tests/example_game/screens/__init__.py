"""Top Dog on the TV and on the console."""
