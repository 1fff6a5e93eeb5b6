"""What callers and timers ask for."""
