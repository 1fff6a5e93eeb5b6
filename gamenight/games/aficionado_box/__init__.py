"""Keeping score for a table that owns the printed Aficionado."""
