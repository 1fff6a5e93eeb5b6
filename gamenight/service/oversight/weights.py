"""The bytes that deleting each session, night or deck would free."""

from collections.abc import Collection, Mapping

from gamenight.service.oversight import inventory
from gamenight.service.oversight.pages import portions
from gamenight.service.service import Service
from gamenight.service.snapshots import Snapshot
from gamenight.store.keys import Kind


def of_sessions(service: Service, snapshots: Mapping[str, Snapshot]) -> dict[str, int]:
    sessions = {name: snapshot.table.session for name, snapshot in snapshots.items()}
    sizes = service.store.sizes(
        {
            name: [*service.sessions.keys_of(session), *service.rooms.keys_of(session)]
            for name, session in sessions.items()
        }
    )
    copies = {name: session.deck.cards for name, session in sessions.items() if session.deck}
    shares = service.cards.shares({*copies.values()})
    return {name: size + shares.get(copies.get(name, ""), 0) for name, size in sizes.items()}


def of_nights(service: Service, nights: Mapping[str, inventory.BareNight]) -> dict[str, int]:
    """With their games."""
    sizes = service.store.sizes(
        {
            name: [
                *service.nights.keys_of(night.register, night.code or ""),
                *service.webhooks.keys_of(name),
            ]
            for name, night in nights.items()
        }
    )
    night_of = {game: name for name, night in nights.items() for game in night.register.sessions}
    for some in portions(night_of):
        for game, size in of_sessions(service, dict(inventory.sessions(service, some))).items():
            sizes[night_of[game]] += size
    return sizes


def of_decks(service: Service, names: Collection[str]) -> dict[str, int]:
    """Without their receipts, so that only an edit changes what a deck shows."""
    return service.store.sizes({name: [service.store.keys(Kind.DECK, name)] for name in names})
