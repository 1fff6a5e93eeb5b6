"""From the bytes of a deck file to its rows."""
