"""Redis, in bytes."""
