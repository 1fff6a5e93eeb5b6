"""The organizer's console, at /."""
