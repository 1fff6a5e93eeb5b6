"""Telling Redis's time without asking it."""

import time

# A clock that goes back by more than this has been stepped.
STEP_MS = 1_000


def ticks() -> float:
    return time.monotonic() * 1000


class RedisClock:
    """Its guess runs a little behind. A commit that uses one must check it."""

    def __init__(self) -> None:
        self._offset = 0.0

    def guess(self) -> int:
        return int(ticks() + self._offset)

    def correct(self, now: int, asked: float) -> None:
        """Redis said `now` some time after `asked`. A slow reply must not spoil a good guess."""
        least, most = now - ticks(), now + 1 - asked
        if not least <= self._offset <= most:
            self._offset = least
