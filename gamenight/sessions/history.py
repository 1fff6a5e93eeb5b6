"""A table's settled turns, as a recap and as a spreadsheet's rows."""

from msgspec import Struct

from gamenight.games.game import CsvRow
from gamenight.games.views import Recap, Turn
from gamenight.sessions.table import Table


class History(Struct, frozen=True):
    table: Table
    turns: list[Turn]

    def recap(self) -> Recap:
        return self.table.game.recap(self.turns, self.table.ctx)

    def rows(self) -> list[CsvRow]:
        names = {player.id: player.name for player in self.table.session.players}
        names |= {team.id: team.name for team in self.table.session.teams}
        return [self.table.game.row(turn, names) for turn in self.turns]
