"""The dispatchers of timers and of webhooks, and their RQ jobs."""
