"""How anything is written: the loop, receipts and rate limits."""
