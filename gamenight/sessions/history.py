"""A table's settled turns, as a recap and as a spreadsheet's rows."""

from msgspec import Struct

from gamenight.games.game import CsvRow
from gamenight.games.views import Recap, Turn
from gamenight.languages import translations
from gamenight.sessions.table import Table


class History(Struct, frozen=True):
    table: Table
    turns: list[Turn]

    def recap(self) -> Recap:
        return self.table.game.recap(self.turns, self.table.ctx)

    def columns(self, language: str | None = None) -> list[str]:
        """A program names no language, and may go by its columns' places: the count is last."""
        game = self.table.game
        return [game.counted, *game.columns] if language else [*game.columns, game.counted]

    def rows(self, language: str | None = None) -> list[CsvRow]:
        game, session = self.table.game, self.table.session
        names = dict(translations(language or "en"))
        names |= {player.id: player.name for player in session.players}
        names |= {team.id: team.name for team in session.teams}
        return [{**game.row(turn, names), game.counted: n} for n, turn in enumerate(self.turns, 1)]
