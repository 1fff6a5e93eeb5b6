"""The cards that sessions play with: one copy of each state of a deck, which outlives it.

An uploaded deck's copy lists the sessions that hold it, and goes with the last of them. Release 1.0
keeps no such list, and names its copies by their content alone, so those are left to expire.
"""

from functools import lru_cache

import msgspec
from msgspec import Struct

from gamenight.games.registry import GAMES
from gamenight.service.errors import UnreadableRecord
from gamenight.service.records import envelope
from gamenight.service.records.decks import Deck, DeckRecords
from gamenight.service.records.retention import Retention
from gamenight.sessions.session import AnySession
from gamenight.store.batch import ABSENT, Batch, new_revision
from gamenight.store.keys import Kind
from gamenight.store.store import Store

COPIES_IN_MEMORY = 64


class _OpenCopy(Struct):
    """One copy, as a batch changes it."""

    store: Store
    name: str
    stored: bool
    # By session, its code: that leads to a rematch that release 1.0 made and did not list.
    holders: dict[str, str]
    # If this batch stores them.
    cards: object = None
    # By session, whether it takes the copy or gives it up in this batch.
    holds: dict[str, bool] = {}

    def write(self, batch: Batch) -> None:
        key = self.store.keys(Kind.CARDS, self.name)
        if not _is_listed(self.name) or not (self.cards or (self.stored and self.holds)):
            return
        if any(self.holds.values()) or self._find_a_holder():
            batch.set_field(key, "revision", new_revision())
            batch.set_field(key, "holders", msgspec.json.encode(self.holders).decode())
        else:
            batch.delete(key)

    def _find_a_holder(self) -> bool:
        """Those that are passed on the way have expired, and are struck off."""
        for listed, code in [*self.holders.items()]:
            for name in (listed, self.store.revision(Kind.CODE, code)):
                if name not in self.holds and self._is_held_by(name):
                    self.holders[name] = code
                    return True
            del self.holders[listed]
        return False

    def _is_held_by(self, session_id: str) -> bool:
        """By its bytes, so that one which this release cannot read counts too."""
        return self.name.encode() in (self.store.field(Kind.SESSION, session_id, "data") or b"")


class CardRecords:
    def __init__(self, store: Store, decks: DeckRecords, retention: Retention) -> None:
        self._store, self._decks, self._retention = store, decks, retention
        self.load = lru_cache(COPIES_IN_MEMORY)(self._load)

    def copy(self, batch: Batch, deck: Deck, now: int) -> object | None:
        """The deck's cards, stored unless they are already. None if it has just been deleted."""
        copy = self._open(batch, deck.copy)
        if copy.stored:
            return self.load(deck.copy)
        if copy.cards is None and (data := self._decks.cards_of(deck)):
            key = self._store.keys(Kind.CARDS, deck.copy)
            batch.put(key, deck.cards, data.decode())
            batch.expire(now + self._retention.lobby, key)
            copy.cards = _arranged(data)
        return copy.cards

    def hand_over(self, batch: Batch, before: AnySession | None, after: AnySession | None) -> None:
        """Keep the lists true, as a session is made, changed or erased."""
        old, new = (each and each.deck and each.deck.cards for each in (before, after))
        if old == new:
            return
        if before and old and _is_listed(old):
            copy = self._open(batch, old)
            copy.holds[before.link.id] = False
            copy.holders.pop(before.link.id, None)
            if before.rematch:
                copy.holders[before.rematch.id] = before.code
        if after and new and _is_listed(new):
            copy = self._open(batch, new)
            copy.holds[after.link.id], copy.holders[after.link.id] = True, after.code

    def holders(self, deck: Deck) -> list[str]:
        """The oldest first. Some may be gone."""
        return [*_decoded(self._store.field(Kind.CARDS, deck.copy, "holders"))]

    def _open(self, batch: Batch, name: str) -> _OpenCopy:
        key = self._store.keys(Kind.CARDS, name)
        if not isinstance(copy := batch.pending.get(key), _OpenCopy):
            _, (revision, holders) = self._store.fields(Kind.CARDS, name, "revision", "holders")
            batch.guard(key, revision.decode() if revision else ABSENT)
            copy = batch.pending[key] = _OpenCopy(
                self._store, name, bool(revision), _decoded(holders)
            )
        return copy

    def _load(self, name: str) -> object:
        data = self._store.field(Kind.CARDS, name, "data")
        if data is None:
            said = "This session's cards are missing from the store; tell the operator."
            raise UnreadableRecord(said)
        return _arranged(data)


def _is_listed(name: str) -> bool:
    """Whether it is an uploaded deck's, as `Deck.copy` names one."""
    return ":" in name


def _decoded(holders: bytes | None) -> dict[str, str]:
    return msgspec.json.decode(holders or b"{}", type=dict[str, str])


def _arranged(data: bytes) -> object:
    game, cards = envelope.decode_cards(data)
    return GAMES[game].arrange(cards)
