"""The story of a night, from those of its games that have started."""

from collections.abc import Sequence

from msgspec.structs import asdict

from gamenight.games.game import CsvRow
from gamenight.nights.views import NightRecap, NightView, Standing, TableRecap
from gamenight.sessions.history import History


def recap(view: NightView, games: Sequence[History], watching: bool) -> NightRecap:
    sessions = ((game.table.session, game.recap()) for game in games)
    recaps = (TableRecap(s.link.shown(watching), s.name, story, s.round) for s, story in sessions)
    return NightRecap(**asdict(view), recaps=tuple(recaps))


def rows(games: Sequence[History], language: str | None = None) -> tuple[list[str], list[CsvRow]]:
    """The turns of every table, under the columns of all their games."""
    columns = ["number", "table", "game", *(c for game in games for c in game.columns(language))]
    return list(dict.fromkeys(columns)), [
        {"number": n, "table": game.table.session.name or "", "game": game.table.game.id, **row}
        for n, game in enumerate(games, 1)
        for row in game.rows(language)
    ]


def ranking(standings: Sequence[Standing]) -> tuple[list[str], list[CsvRow]]:
    columns = ["rank", "name", "games", "wins", "points"]
    cells: list[tuple[str | int, ...]] = [
        (s.rank, s.label, s.games, s.wins, s.points) for s in standings
    ]
    return columns, [dict(zip(columns, row, strict=True)) for row in cells]
