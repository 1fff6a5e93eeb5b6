"""Sessions, nights and decks as they are stored. One that cannot be read is left out."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

import structlog
from msgspec import Struct

from gamenight.nights.ledger import Ledger
from gamenight.nights.night import Register
from gamenight.pacing import paced
from gamenight.service.oversight.pages import portions
from gamenight.service.records import envelope
from gamenight.service.records.decks import Deck
from gamenight.service.records.sessions import time_of
from gamenight.service.service import Service
from gamenight.service.snapshots import Snapshot
from gamenight.sessions.texts import folded
from gamenight.store.keys import Kind

log = structlog.get_logger()


class BareNight(Struct, frozen=True):
    """A night that has not been caught up. One that only release 1.0 has opened has no ledger."""

    register: Register
    ledger: Ledger | None
    changed: int | None

    @property
    def code(self) -> str | None:
        return self.ledger.code if self.ledger else None

    @property
    def finished(self) -> bool:
        return bool(self.ledger and self.ledger.finished)


def sessions(service: Service, names: Iterable[str]) -> Iterator[tuple[str, Snapshot]]:
    for some in portions(names):
        found, now = service.store.records(Kind.SESSION, some), service.store.now()
        for snapshot in paced(service.sessions.open_many(found, now)):
            yield snapshot.table.session.link.id, snapshot


def nights(service: Service, names: Iterable[str]) -> Iterator[tuple[str, BareNight]]:
    for some in portions(names):
        found = service.store.hashes(Kind.NIGHT, some, "data", "ledger", "changed")
        for name, fields in paced(zip(some, found, strict=True)):
            if "data" not in fields:
                continue
            try:
                register = envelope.decode(fields["data"], Register)
                ledger = envelope.decode(fields["ledger"], Ledger) if "ledger" in fields else None
                changed = int(fields.get("changed", 0)) or None
            except envelope.UNREADABLE:
                log.error("night_damaged", night=name)
            else:
                yield name, BareNight(register, ledger, changed)


def decks(service: Service, names: Sequence[str]) -> Iterator[tuple[str, Deck]]:
    for name, (_, data) in service.store.records(Kind.DECK, names).items():
        try:
            yield name, envelope.decode(data, Deck)
        except envelope.UNREADABLE:
            log.error("deck_damaged", deck=name)


def guests(service: Service, night: BareNight) -> Iterator[str]:
    """Their names. With no ledger, they are those at its tables."""
    if night.ledger:
        yield from (guest.name for guest in night.ledger.guests)
    else:
        tables = (snapshot.table for _, snapshot in sessions(service, night.register.sessions))
        yield from {folded(player.name) for table in tables for player in table.session.players}


def sessions_changed(service: Service, names: Sequence[str]) -> dict[str, int]:
    """When each last logged an event. A lobby that has none was made when its expiry was set."""
    times = {}
    last = service.store.item_of_each(Kind.EVENTS, dict.fromkeys(names, -1))
    for name, event in last.items():
        with suppress(*envelope.UNREADABLE):
            times[name] = time_of(event)
    silent = [name for name in names if name not in times]
    return times | _renewed(service, Kind.SESSION, silent, service.retention.lobby)


def night_changed(service: Service, night: BareNight) -> int:
    """Release 1.0 does not note it, but changes a night only through a session."""
    if night.changed:
        return night.changed
    times = sessions_changed(service, night.register.sessions) or _renewed(
        service, Kind.NIGHT, [night.register.link.id], service.retention.used
    )
    return max(times.values(), default=service.store.clock.guess())


def _renewed(service: Service, kind: Kind, names: Sequence[str], kept: int) -> dict[str, int]:
    now = service.store.clock.guess()
    return {name: min(at - kept, now) for name, at in service.store.expiry_of(kind, names).items()}
