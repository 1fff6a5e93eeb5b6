"""What callers read. Reading changes nothing, not even an overdue deadline.

An `address` is a session's or a night's id, or its watch id.
"""

from typing import Any

from gamenight.games.game import AnyGame
from gamenight.service.callers import Caller
from gamenight.service.records import envelope
from gamenight.service.records.decks import Deck
from gamenight.service.service import Service
from gamenight.service.snapshots import NightSnapshot, Sight, Snapshot
from gamenight.service.tokens import Prefix
from gamenight.sessions.history import History
from gamenight.sessions.refusals import NotFound
from gamenight.sessions.views import Status
from gamenight.store.keys import Kind


def session(service: Service, address: str, caller: Caller) -> Sight:
    session_id, watching = _resolve(service, address, Prefix.SESSION_WATCH)
    snapshot = service.sessions.load(session_id)
    return Sight(snapshot, caller.admit_to_table(snapshot.table), watching)


def session_by_code(service: Service, code: str, caller: Caller) -> Sight:
    session_id = service.store.revision(Kind.CODE, code.strip().upper())
    if not session_id:
        raise NotFound("No game has that code; check it on the TV.")
    return session(service, session_id, caller)


def game_at(service: Service, session_id: str) -> AnyGame:
    snapshot = service.subjects.remembered(session_id) or service.sessions.load(session_id)
    return snapshot.table.game


def history(service: Service, address: str, caller: Caller) -> History:
    """The table is read after its turns, so it has everyone whom they name."""
    turns = service.sessions.turns(_resolve(service, address, Prefix.SESSION_WATCH)[0])
    return History(session(service, address, caller).snapshot.table, turns)


def events(service: Service, session_id: str, after: int, limit: int) -> list[bytes]:
    return service.store.items(Kind.EVENTS, session_id, after, limit)


def page(service: Service, after: str, limit: int) -> tuple[list[Snapshot], str | None]:
    """Every session, in the order of their ids."""
    ids = sorted(name for name in service.store.names(Kind.SESSION) if name > after)
    found = (service.store.read(Kind.SESSION, name) for name in ids[:limit])
    snapshots = [service.sessions.open(r.data, r.revision, r.now) for r in found if r.data]
    return snapshots, ids[limit - 1] if len(ids) > limit else None


def night(service: Service, address: str, caller: Caller) -> tuple[NightSnapshot, bool]:
    """The night, and whether the address was its watch id."""
    night_id, watching = _resolve(service, address, Prefix.NIGHT_WATCH)
    snapshot = service.nights.load(night_id)
    caller.admit_to_owned(snapshot.night.link.token)
    return snapshot, watching


def histories(service: Service, night: NightSnapshot) -> list[History]:
    """Of the night's games that have started."""
    started = (table for table in night.tables if table.status is not Status.LOBBY)
    return [History(table, service.sessions.turns(table.session.link.id)) for table in started]


def deck(service: Service, deck_id: str, caller: Caller) -> tuple[Deck, list[Any] | None]:
    """Only its owner sees the cards, since they hold the solutions."""
    found = service.decks.load(deck_id)
    cards = service.decks.cards_of(found) if caller.admit_to_owned(found.token) else None
    return found, envelope.decode_cards(cards)[1] if cards else None


def _resolve(service: Service, address: str, watch: Prefix) -> tuple[str, bool]:
    if address.startswith(watch):
        return service.store.revision(Kind.ALIAS, address), True
    return address, False
