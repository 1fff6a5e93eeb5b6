"""What each game shows on the TV and in its recap. `registry` is the only list of them."""
