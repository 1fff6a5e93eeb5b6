"""A night's scorecards: fields of its hash, read when they are asked for."""

from collections.abc import Iterable, Iterator, MutableMapping

import msgspec

from gamenight.nights.scorecards import Scorecard
from gamenight.store.batch import Batch
from gamenight.store.keys import Kind
from gamenight.store.store import Store

_PREFIX = "scorecard:"
_decode = msgspec.json.Decoder(Scorecard).decode


class StoredScorecards(MutableMapping[str, Scorecard]):
    def __init__(self, store: Store, night_id: str) -> None:
        self._store, self._night_id = store, night_id
        self._stored: dict[str, bytes] = {}
        self._cards: dict[str, Scorecard] = {}
        self._all_read = False

    def __getitem__(self, session_id: str) -> Scorecard:
        self.read([session_id])
        return self._cards[session_id]

    def __setitem__(self, session_id: str, card: Scorecard) -> None:
        self._cards[session_id] = card

    def __delitem__(self, session_id: str) -> None:
        del self._cards[session_id]

    def __iter__(self) -> Iterator[str]:
        self.read_all()
        return iter(self._cards)

    def read(self, session_ids: Iterable[str]) -> None:
        """In one call: each wait for Redis lets in moves, any of which may spoil a try."""
        if not self._all_read and (unread := [n for n in session_ids if n not in self._cards]):
            fields = (_PREFIX + name for name in unread)
            _, found = self._store.fields(Kind.NIGHT, self._night_id, *fields)
            for session_id, data in zip(unread, found, strict=True):
                self._take(session_id, data)

    def read_all(self) -> None:
        if not self._all_read:
            for field, data in self._store.all_fields(Kind.NIGHT, self._night_id).items():
                if field.startswith(_PREFIX):
                    self._take(field.removeprefix(_PREFIX), data)
            self._all_read = True

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def save(self, batch: Batch) -> None:
        """Those that have changed."""
        key = self._store.keys(Kind.NIGHT, self._night_id)
        for session_id in self._stored.keys() - self._cards.keys():
            batch.delete_field(key, _PREFIX + session_id)
        for session_id, card in self._cards.items():
            if (data := msgspec.json.encode(card)) != self._stored.get(session_id):
                batch.set_field(key, _PREFIX + session_id, data.decode())

    def _take(self, session_id: str, data: bytes | None) -> None:
        if data and session_id not in self._stored and session_id not in self._cards:
            self._stored[session_id], self._cards[session_id] = data, _decode(data)
