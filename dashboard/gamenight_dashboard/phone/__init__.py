"""The phone page, at /play."""
