"""The story of a night, from those of its games that have started."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import asdict, replace

from gamenight.games.game import CsvRow
from gamenight.nights.views import NightRecap, NightView, Standing, TableRecap
from gamenight.sessions.history import History
from gamenight.sessions.table import Table


def recap(view: NightView, games: Iterable[History], watching: bool) -> NightRecap:
    """Its `recaps` are an iterator, so that only one game is in memory at a time."""
    sessions = ((game.table.session, game.recap()) for game in games)
    recaps = (TableRecap(s.link.shown(watching), s.name, story, s.round) for s, story in sessions)
    return replace(NightRecap(**asdict(view), recaps=()), recaps=recaps)


def columns(tables: Iterable[Table], language: str | None = None) -> list[str]:
    """Those of all their games."""
    theirs = (column for table in tables for column in History(table, []).columns(language))
    return list(dict.fromkeys(["number", "table", "game", *theirs]))


def rows(games: Iterable[History], language: str | None = None) -> Iterator[CsvRow]:
    """The turns of every table."""
    return (
        {"number": n, "table": game.table.session.name or "", "game": game.table.game.id, **row}
        for n, game in enumerate(games, 1)
        for row in game.rows(language)
    )


def ranking(standings: Sequence[Standing]) -> tuple[list[str], list[CsvRow]]:
    names = ["rank", "name", "games", "wins", "points"]
    cells: list[tuple[str | int, ...]] = [
        (s.rank, s.label, s.games, s.wins, s.points) for s in standings
    ]
    return names, [dict(zip(names, row, strict=True)) for row in cells]
