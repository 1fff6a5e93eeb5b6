"""Refusals that come from storing and serving, not from the rules."""

from gamenight.games.refusals import Refusal
from gamenight.store.store import Unavailable

__all__ = ["IdempotencyConflict", "RateLimited", "Unavailable"]


class IdempotencyConflict(Refusal, code="idempotency_conflict"):
    """The `Idempotency-Key` has been used with another body."""


class RateLimited(Refusal, code="rate_limited"):
    """Too many requests. `Retry-After` says how long to wait."""

    def __init__(self, detail: str, retry_seconds: int) -> None:
        super().__init__(detail)
        self.retry_seconds = retry_seconds
