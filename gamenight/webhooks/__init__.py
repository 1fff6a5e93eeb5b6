"""Where a webhook may go, what it is sent and in what order, and when it is tried again."""
