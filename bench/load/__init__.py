"""The clients, which play the same game on both servers."""
