"""Decks: the uploaded ones in Redis, and the built-in ones as if they were."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from msgspec import Struct

from gamenight.decks.catalog import builtin_decks
from gamenight.games.registry import DECK_FORMATS
from gamenight.service.records import envelope
from gamenight.service.records.retention import Retention
from gamenight.service.tokens import digest
from gamenight.sessions.refusals import NotFound
from gamenight.store.batch import Batch, new_revision
from gamenight.store.keys import Kind
from gamenight.store.store import Store


class Deck(Struct, frozen=True):
    """A deck without its cards. `cards` and `token` are hashes; a built-in deck has no token."""

    id: str
    game: str
    language: str
    name: str
    counts: dict[str, int]
    cards: str
    token: str = ""
    receipt: str | None = None


def pack(
    deck_id: str, game: str, language: str, name: str, cards: Sequence[Any]
) -> tuple[Deck, str]:
    """A deck with no owner, and its cards as they are stored."""
    stored = envelope.encode(cards, game)
    counts = DECK_FORMATS[game].counts(cards)
    return Deck(deck_id, game, language, name, counts, digest(stored)), stored


@cache
def builtin() -> dict[str, tuple[Deck, str]]:
    """Each built-in deck by id, packed."""
    return {
        deck.id: pack(deck.id, deck.game, deck.language, deck.name, deck.cards)
        for deck in builtin_decks().values()
    }


class DeckRecords:
    def __init__(self, store: Store, retention: Retention) -> None:
        self._store, self._keys, self._retention = store, store.keys, retention

    def find(self, deck_id: str) -> Deck | None:
        if deck_id in builtin():
            return builtin()[deck_id][0]
        data = self._store.field(Kind.DECK, deck_id, "data")
        return envelope.decode(data, Deck) if data else None

    def load(self, deck_id: str) -> Deck:
        if deck := self.find(deck_id):
            return deck
        raise NotFound("There is no such deck; it may have been deleted, or have expired.")

    def cards_of(self, deck: Deck) -> bytes | None:
        if deck.id in builtin():
            return builtin()[deck.id][1].encode()
        return self._store.field(Kind.DECK, deck.id, "cards")

    def add(self, batch: Batch, deck: Deck, cards: str, now: int) -> None:
        key = self._keys(Kind.DECK, deck.id)
        batch.put(key, new_revision(), envelope.encode(deck))
        batch.set_field(key, "cards", cards)
        batch.expire(now + self._retention.used, key)

    def renew(self, batch: Batch, deck_id: str, now: int) -> None:
        batch.keep(now + self._retention.used, self._keys(Kind.DECK, deck_id))

    def erase(self, batch: Batch, deck: Deck) -> None:
        batch.delete(self._keys(Kind.DECK, deck.id), self._keys(Kind.CREATION, f"{deck.receipt}"))
