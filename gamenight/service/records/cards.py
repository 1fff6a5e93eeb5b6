"""The cards that sessions play with: a copy by hash of content, which outlives its deck."""

from functools import lru_cache

from gamenight.games.registry import GAMES
from gamenight.service.errors import UnreadableRecord
from gamenight.service.records import envelope
from gamenight.service.records.decks import Deck, DeckRecords
from gamenight.service.records.retention import Retention
from gamenight.store.batch import ABSENT, Batch
from gamenight.store.keys import Kind
from gamenight.store.store import Store

COPIES_IN_MEMORY = 64


class CardRecords:
    def __init__(self, store: Store, decks: DeckRecords, retention: Retention) -> None:
        self._store, self._decks, self._retention = store, decks, retention
        self.load = lru_cache(COPIES_IN_MEMORY)(self._load)

    def copy(self, batch: Batch, deck: Deck, now: int) -> object | None:
        """The deck's cards, stored unless they are already. None if it has just been deleted."""
        key = self._store.keys(Kind.CARDS, deck.cards)
        revision = self._store.revision(Kind.CARDS, deck.cards)
        batch.guard(key, revision)
        if revision != ABSENT:
            return self.load(deck.cards)
        data = self._decks.cards_of(deck)
        if data is None:
            return None
        batch.put(key, deck.cards, data.decode())
        batch.expire(now + self._retention.lobby, key)
        return _arranged(data)

    def _load(self, content_hash: str) -> object:
        data = self._store.field(Kind.CARDS, content_hash, "data")
        if data is None:
            said = "This session's cards are missing from the store; tell the operator."
            raise UnreadableRecord(said)
        return _arranged(data)


def _arranged(data: bytes) -> object:
    game, cards = envelope.decode_cards(data)
    return GAMES[game].arrange(cards)
