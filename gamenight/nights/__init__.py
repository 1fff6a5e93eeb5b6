"""A room of guests, who play at many tables. Pure, like the rules."""
