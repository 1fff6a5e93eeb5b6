"""Deck files: reading them, and the built-in ones."""
