"""What goes wrong in storing and serving, not in the rules."""

from gamenight.games.refusals import Refusal
from gamenight.store.errors import Unavailable


class Overloaded(Unavailable):
    """This process cannot take the work on now."""


class UnreadableRecord(Unavailable):
    """This release cannot open what is stored, and has left it as it is."""


class IdempotencyConflict(Refusal, code="idempotency_conflict"):
    """The `Idempotency-Key` has been used with another body."""


class DeckChanged(Refusal, code="deck_changed"):
    """The deck is no longer the one that `If-Match` names."""


class StorageFull(Refusal, code="storage_full"):
    """The server keeps the room that it has left for games under way. Nothing was stored."""

    # Only an operator, or expiry, makes room.
    retry_seconds = 300


class RateLimited(Refusal, code="rate_limited"):
    """Too many requests. `Retry-After` says how long to wait."""

    def __init__(self, detail: str, retry_seconds: int) -> None:
        super().__init__(detail)
        self.retry_seconds = retry_seconds
