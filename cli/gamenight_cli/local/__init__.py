"""A whole installation on one machine: its Redis, its processes and its address."""
