"""Waiting for a condition, never for a fixed time."""

import time

PATIENCE = 60


def wait_for(condition, what="the condition", seconds=PATIENCE):
    """Return the first true value of `condition()`. `what` may be a function, called on failure."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > give_up:
            raise AssertionError(f"Waited {seconds} s for {what() if callable(what) else what}")
        time.sleep(0.02)
    return value
