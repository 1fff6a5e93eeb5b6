"""The only code that loads, decides and commits."""
