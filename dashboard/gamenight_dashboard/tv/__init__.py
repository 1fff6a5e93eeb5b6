"""The shared screen, at /tv/{id}."""
