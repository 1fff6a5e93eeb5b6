"""A table around a game: seats, controls, the clock and views. Pure, like the rules."""
