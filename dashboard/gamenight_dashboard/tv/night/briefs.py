"""A night's tables, with their guests' labels in the place of ids."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gamenight.games.views import TableScore
from gamenight.nights.views import GuestRow, Overview, TableRow
from gamenight_dashboard import effort
from gamenight_dashboard.widgets import names
from gamenight_dashboard.words import Words


class Brief(NamedTuple):
    """All that a table's tile shows. `own_game` unless the header already names its game."""

    row: TableRow
    place: int
    own_game: bool
    guests: list[str]
    scores: list[TableScore]
    winners: list[str]


def briefs(night: Overview, rows: Sequence[TableRow], words: Words) -> list[Brief]:
    guests = {guest.id: guest for guest in night.guests}
    # An erased guest keeps only their row in the standings.
    labels = {row.guest: row.label for row in night.standings}
    labels |= {guest.id: guest.label for guest in night.guests}
    announced = (night.round.number, night.round.game) if night.round else None
    found = []
    for place, row in enumerate(rows, 1):
        seated = [guests[id] for id in row.guests if id in guests]
        own_game = (row.round, row.game) != announced
        here, scores = [guest.label for guest in seated], _labelled(row.scores, seated, words)
        winners = _winners(row, scores, labels)
        named = (name for score in scores for name in (score.name, *score.members))
        effort.spend(sum(map(len, (*here, *winners, *named))))
        found.append(Brief(row, place, own_game, here, scores, winners))
    return found


def _labelled(
    scores: Sequence[TableScore], seated: Sequence[GuestRow], words: Words
) -> list[TableScore]:
    """A score has its seat's name, which tells namesakes apart only within its table."""
    bearers = Counter(guest.name for guest in seated)
    labels = {guest.name: guest.label for guest in seated if bearers[guest.name] == 1}
    left = {score.id for score in scores if score.left}
    named = {s.id: s.name if s.left else labels.get(s.name, s.name) for s in scores}
    marked = names.labels(named, left, words)
    return [
        replace(s, name=marked[s.id], members=tuple(labels.get(name, name) for name in s.members))
        for s in scores
    ]


def _winners(row: TableRow, scores: Sequence[TableScore], labels: Mapping[str, str]) -> list[str]:
    """The guests. But someone who left can win a game, though the standings give them no win."""
    won = row.result.winners if row.result else ()
    sides = [score for score in scores if score.id in won]
    guests = [labels[id] for id in row.winners if id in labels]
    if guests and len(guests) >= len(sides) and not any(side.left for side in sides):
        return guests
    return [side.name for side in sides]
