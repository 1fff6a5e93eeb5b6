"""A night's standings, which are worked out from its tables."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from msgspec import Struct

from gamenight.nights.views import Standing
from gamenight.sessions.erasure import neutral_name
from gamenight.sessions.session import Player
from gamenight.sessions.table import Table
from gamenight.sessions.texts import folded
from gamenight.sessions.views import Status


class _Tally(Struct):
    name: str = ""
    games: set[str] = set()
    wins: set[str] = set()
    points: int = 0


def standings(tables: Sequence[Table]) -> tuple[Standing, ...]:
    """Every game that has started counts, so the standings are live."""
    started = [table for table in tables if table.status is not Status.LOBBY]
    identify = _guests(started)
    erased = {guest for table in tables for guest in table.session.erased}
    tallies: defaultdict[str, _Tally] = defaultdict(_Tally)
    for table in started:
        points = table.game.points(table.session.state)
        winners = table.result.winners if table.result else ()
        for player in table.session.players:
            tally = tallies[identify(player)]
            tally.name = neutral_name(table, player.id) if player.guest in erased else player.name
            tally.games.add(table.session.link.id)
            tally.points += points.get(player.id, 0)
            if player.id in winners or player.team in winners:
                tally.wins.add(table.session.link.id)
    rows = (Standing(t.name, len(t.games), len(t.wins), t.points) for t in tallies.values())
    return tuple(sorted(rows, key=lambda row: (-row.wins, -row.points, folded(row.name))))


def _guests(tables: Sequence[Table]) -> Callable[[Player], str]:
    """A seat with no `guest` goes by its name, and joins the one guest of that name if any."""
    by_name: defaultdict[str, set[str]] = defaultdict(set)
    for table in tables:
        for player in table.session.players:
            if player.guest:
                by_name[folded(player.name)].add(player.guest)

    def identify(player: Player) -> str:
        if player.guest:
            return player.guest
        name = folded(player.name)
        return min(by_name[name]) if len(by_name[name]) == 1 else f"name:{name}"

    return identify
