"""Affinity: guess the emotion behind a sentence."""
