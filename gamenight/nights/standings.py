"""A night's standings, and its league's."""

from collections.abc import Iterable, Mapping

from gamenight.nights.guests import Guest, GuestList, Tally
from gamenight.nights.views import GuestId, Standing
from gamenight.sessions.texts import folded


def tonight(guests: GuestList, labels: Mapping[GuestId, str]) -> tuple[Standing, ...]:
    return _ranked(((guest, guest.tonight) for guest in guests.members.values()), labels)


def league(guests: GuestList, labels: Mapping[GuestId, str]) -> tuple[Standing, ...] | None:
    totals = ((guest, guest.earlier.plus(guest.tonight)) for guest in guests.members.values())
    return _ranked(totals, labels) if guests.follows else None


def _ranked(
    tallies: Iterable[tuple[Guest, Tally]], labels: Mapping[GuestId, str]
) -> tuple[Standing, ...]:
    played = [(guest, tally) for guest, tally in tallies if tally.games]
    played.sort(key=lambda pair: (-pair[1].wins, -pair[1].points, folded(pair[0].name)))
    ranks: dict[tuple[int, int], int] = {}
    return tuple(
        Standing(
            name=guest.name,
            games=tally.games,
            wins=tally.wins,
            points=tally.points,
            guest=guest.id,
            rank=ranks.setdefault((tally.wins, tally.points), place),
            label=labels[guest.id],
        )
        for place, (guest, tally) in enumerate(played, 1)
    )
