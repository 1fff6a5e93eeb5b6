"""Loading and saving sessions: which keys each has, and what a commit writes to them."""

from collections import OrderedDict
from collections.abc import Sequence

import msgspec
import structlog

from gamenight.games.registry import AnyTurn
from gamenight.games.views import Turn
from gamenight.service import records
from gamenight.service.boxes import Boxes
from gamenight.service.keeping import Keeping
from gamenight.service.snapshots import Snapshot
from gamenight.service.tokens import Prefix
from gamenight.sessions.progress import Change
from gamenight.sessions.refusals import NotFound
from gamenight.sessions.session import AnySession, Link
from gamenight.sessions.table import Table
from gamenight.sessions.views import Status
from gamenight.store.batch import ABSENT, Batch, new_revision
from gamenight.store.keys import Kind
from gamenight.store.store import Reading, Store

GONE = ""
SAVES_REMEMBERED = 64
# Workers look ahead more often than this, and are woken for a deadline that is nearer.
NOTICE_MS = 750

log = structlog.get_logger()
_turns = msgspec.json.Decoder(AnyTurn)


class Tables:
    def __init__(self, store: Store, boxes: Boxes, keeping: Keeping) -> None:
        self._store, self._keys, self._boxes, self._keeping = store, store.keys, boxes, keeping
        # By revision, so that our own announcements need not be decoded and rendered again.
        self._saved: OrderedDict[str, Snapshot] = OrderedDict()

    def resolve(self, address: str) -> tuple[str, bool]:
        """The session's id, and whether the address was its watch id."""
        if address.startswith(Prefix.SESSION_WATCH):
            return self._store.revision(Kind.ALIAS, address), True
        return address, False

    def load(self, session_id: str) -> Snapshot:
        return self.open(self._store.read(Kind.SESSION, session_id))

    def open(self, reading: Reading) -> Snapshot:
        if reading.data is None:
            raise no_such_session()
        return Snapshot(self._table(reading.data), reading.revision, reading.now)

    def load_many(self, session_ids: Sequence[str]) -> list[Table]:
        """Those that still exist. A damaged one is left out, so that it hides no other."""
        tables = []
        found = self._store.records(Kind.SESSION, session_ids)
        for session_id, data in zip(session_ids, found, strict=True):
            try:
                tables += [self._table(data)] if data else []
            except msgspec.DecodeError:
                log.error("session_damaged", session=session_id)
        return tables

    def announced(self, message: bytes) -> Snapshot:
        """The snapshot that a commit published."""
        if message.decode() == GONE:
            raise no_such_session()
        revision, now, data = message.split(b" ", 2)
        ours = self._saved.pop(revision.decode(), None)
        return ours or Snapshot(self._table(data), revision.decode(), int(now))

    def turns(self, session_id: str) -> list[Turn]:
        turns = map(_turns.decode, self._store.values(Kind.TURNS, session_id))
        return sorted(turns, key=lambda turn: turn.turn)

    def save(self, batch: Batch, before: Snapshot | None, change: Change, now: int) -> Snapshot:
        session, keys = change.table.session, self._keys
        name, revision = session.link.id, new_revision()
        data = records.encode(session, session.game)
        batch.guard(keys(Kind.SESSION, name), before.revision if before else ABSENT)
        batch.put(keys(Kind.SESSION, name), revision, data)
        if before is None:
            batch.put(keys(Kind.ALIAS, session.link.watch_id), name)
            batch.put(keys(Kind.CODE, session.code), name)
        if change.events:
            batch.append(keys(Kind.EVENTS, name), *map(_json, change.events))
        for turn in change.turns:
            batch.set_field(keys(Kind.TURNS, name), str(turn.turn), _json(turn))
        if before and before.table.session.clock.deadline != (deadline := session.clock.deadline):
            batch.schedule(keys.deadlines, name, deadline)
            if deadline is not None and deadline - now < NOTICE_MS:
                batch.publish(keys.alarm, "")
        self._renew(batch, change.table, now)
        batch.publish(keys(Kind.CHANGES, name), f"{revision} {now} {data}")
        if session.night:
            self.touch_night(batch, session.night, now)
        self._saved[revision] = saved = Snapshot(change.table, revision, now)
        if len(self._saved) > SAVES_REMEMBERED:
            self._saved.popitem(last=False)
        return saved

    def acknowledge(self, batch: Batch, session: str, request: str, receipt: str, now: int) -> None:
        key = self._keys(Kind.RECEIPTS, session)
        batch.set_field(key, request, receipt)
        batch.expire(now + self._keeping.receipt, key)

    def erase(self, batch: Batch, session: AnySession) -> None:
        keys, name = self._keys, session.link.id
        batch.frees_memory = True
        batch.delete(*self._own_keys(session), keys(Kind.RECEIPTS, name))
        if session.receipt:
            batch.delete(keys(Kind.CREATION, session.receipt))
        batch.schedule(keys.deadlines, name, None)
        batch.publish(keys(Kind.CHANGES, name), GONE)

    def night_keys(self, night: Link) -> tuple[str, ...]:
        aliases = (self._keys(Kind.ALIAS, alias) for alias in (night.watch_id, night.token))
        return self._keys(Kind.NIGHT, night.id), *aliases

    def touch_night(self, batch: Batch, night: Link, now: int) -> None:
        batch.increment(self._keys(Kind.NIGHT, night.id), "version")
        batch.keep(now + self._keeping.used, *self.night_keys(night))
        batch.publish(self._keys(Kind.CHANGES, night.id), "changed")

    def _renew(self, batch: Batch, table: Table, now: int) -> None:
        """A session's keys share one expiry, and its cards last at least as long."""
        expiry = now + (self._keeping.lobby if table.status is Status.LOBBY else self._keeping.used)
        batch.expire(expiry, *self._own_keys(table.session))
        if table.session.deck:
            batch.keep(expiry, self._keys(Kind.CARDS, table.session.deck.cards))

    def _own_keys(self, session: AnySession) -> list[str]:
        """The code passes to a rematch."""
        keys, link = self._keys, session.link
        own = [keys(kind, link.id) for kind in (Kind.SESSION, Kind.EVENTS, Kind.TURNS)]
        own.append(keys(Kind.ALIAS, link.watch_id))
        return own if session.rematch else [*own, keys(Kind.CODE, session.code)]

    def _table(self, data: bytes) -> Table:
        session = records.decode_session(data)
        return Table(session, self._boxes.open(session.deck.cards) if session.deck else None)


def no_such_session() -> NotFound:
    return NotFound("There is no such session; it may have been deleted, or have expired.")


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
