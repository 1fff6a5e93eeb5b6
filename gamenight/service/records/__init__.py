"""Loading, saving and keeping sessions, nights, decks and cards."""
