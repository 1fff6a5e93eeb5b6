"""The story of a night, from those of its games that have started."""

from collections.abc import Sequence

from msgspec.structs import asdict

from gamenight.games.game import CsvRow
from gamenight.nights.views import NightRecap, NightView, TableRecap
from gamenight.sessions.history import History


def recap(view: NightView, games: Sequence[History], watching: bool) -> NightRecap:
    recaps = (
        TableRecap(game.table.session.link.shown(watching), game.table.session.name, game.recap())
        for game in games
    )
    return NightRecap(**asdict(view), recaps=tuple(recaps))


def rows(games: Sequence[History], language: str | None = None) -> tuple[list[str], list[CsvRow]]:
    """The turns of every table, under the columns of all their games."""
    columns = ["number", "table", "game", *(c for game in games for c in game.columns(language))]
    return list(dict.fromkeys(columns)), [
        {"number": n, "table": game.table.session.name or "", "game": game.table.game.id, **row}
        for n, game in enumerate(games, 1)
        for row in game.rows(language)
    ]
