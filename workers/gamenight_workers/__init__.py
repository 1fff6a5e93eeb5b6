"""The deadline dispatcher and its RQ jobs."""
