"""Many sessions, with shared standings. Pure, like the rules."""
