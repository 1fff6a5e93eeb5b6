"""Bots that play through the public API alone."""
