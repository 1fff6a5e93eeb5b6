"""The operator's lists of sessions, nights and uploaded decks."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

from gamenight.service.oversight import inventory, weights
from gamenight.service.oversight.inventory import BareNight
from gamenight.service.oversight.pages import Page, Search, page
from gamenight.service.oversight.views import ListedNight, StoredSession
from gamenight.service.records.decks import Deck
from gamenight.service.service import Service
from gamenight.service.snapshots import Snapshot
from gamenight.service.tokens import Prefix
from gamenight.sessions.events import timestamp
from gamenight.sessions.table import Table
from gamenight.sessions.views import Status
from gamenight.store.keys import Kind


def sessions(service: Service, search: Search) -> tuple[Page[Snapshot], dict[str, StoredSession]]:
    def find(names: Sequence[str]) -> dict[str, Snapshot]:
        found = inventory.sessions(service, names)
        return {name: snapshot for name, snapshot in found if _is_sought(snapshot.table, search)}

    lately = service.activity.lately
    names = lately(Prefix.SESSION) if search.in_play else service.store.names(Kind.SESSION)
    shown = page(names, search, find, partial(weights.of_sessions, service))
    changed = inventory.sessions_changed(service, [*shown.items])
    return shown, {
        name: StoredSession(shown.bytes[name], timestamp(changed.get(name, snapshot.now)))
        for name, snapshot in shown.items.items()
    }


def nights(service: Service, search: Search) -> tuple[Page[BareNight], list[ListedNight]]:
    def is_sought(night: BareNight) -> bool:
        link = night.register.link
        texts = chain((night.register.name, night.code), inventory.guests(service, night))
        over = search.in_play and night.finished
        return not over and search.finds((link.id, link.watch_id), texts)

    def find(names: Sequence[str]) -> dict[str, BareNight]:
        return {name: night for name, night in inventory.nights(service, names) if is_sought(night)}

    lately = service.activity.lately
    names = lately(Prefix.NIGHT) if search.in_play else service.store.names(Kind.NIGHT)
    shown = page(names, search, find, partial(weights.of_nights, service))
    return shown, [_listed(service, night, shown.bytes[n]) for n, night in shown.items.items()]


def decks(service: Service, search: Search) -> Page[Deck]:
    def find(names: Sequence[str]) -> dict[str, Deck]:
        found = inventory.decks(service, names)
        return {name: deck for name, deck in found if search.finds([name], [deck.name])}

    return page(service.store.names(Kind.DECK), search, find, partial(weights.of_decks, service))


def _is_sought(table: Table, search: Search) -> bool:
    if search.status and table.status not in search.status:
        return False
    if search.in_play and table.status is Status.FINISHED:
        return False
    session = table.session
    names = chain((each.name for each in session.players), (each.name for each in session.teams))
    ids = session.link.id, session.link.watch_id
    return search.finds(ids, chain((session.code, session.name), names))


def _listed(service: Service, night: BareNight, size: int) -> ListedNight:
    register, store = night.register, service.store
    return ListedNight(
        id=register.link.id,
        name=register.name,
        code=night.code,
        finished=night.finished,
        guests=sum(1 for _ in inventory.guests(service, night)),
        games=store.how_many([store.keys(Kind.SESSION, name) for name in register.sessions]),
        bytes=size,
        changed_at=timestamp(inventory.night_changed(service, night)),
    )
