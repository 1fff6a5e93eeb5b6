"""Real parts for tests: Redis, our own processes, an API client and a browser."""
