"""Aficionado: three-part riddles."""
