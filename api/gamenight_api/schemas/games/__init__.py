"""Each game's moves and corrections."""
