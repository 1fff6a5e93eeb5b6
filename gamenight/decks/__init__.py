"""Decks: checking their cards, reading their files, and the built-in ones."""
