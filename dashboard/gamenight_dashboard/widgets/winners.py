"""Who leads a night or a league, as the TV and the recap both say it."""

from collections.abc import Sequence
from typing import Any

from gamenight.nights.views import Standing
from gamenight_dashboard.widgets import names
from gamenight_dashboard.words import Words


def has_scored(guest: Standing) -> bool:
    return bool(guest.wins or guest.points)


def leads(guest: Standing) -> bool:
    """Before anyone has scored, everyone is first and nobody leads."""
    return guest.rank == 1 and has_scored(guest)


def tally(guest: Standing, words: Words) -> str:
    wins, points = words("tv.wins", count=guest.wins), words("tv.points", count=guest.points)
    return f"{wins}, {points}"


def crowning(standings: Sequence[Standing], most_names: int, words: Words) -> list[Any]:
    """Who won the night, as Dash children."""
    first = [guest.label for guest in standings if leads(guest)]
    if not first:
        return [words("tv.night.no_winner")]
    return words.rich("tv.night.won", count=len(first), names=names.roll(first, most_names, words))
