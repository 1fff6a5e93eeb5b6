"""A night on the TV, drawn from its overview."""
