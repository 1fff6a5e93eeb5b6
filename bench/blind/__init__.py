"""Blind tests of the built-in decks: seeded sheets for a reader, and their scores."""
