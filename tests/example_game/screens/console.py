"""Top Dog on the console."""

from gamenight_dashboard import html
from gamenight_dashboard.console.framework.forms import group
from gamenight_dashboard.console.framework.intents import control
from gamenight_dashboard.console.framework.widgets import Node, chip
from gamenight_dashboard.console.panel import ConsolePanel, score_line
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.widgets.palette import seat_style

KEY = "console.game.top-dog"


class Panel(ConsolePanel):
    def board(self, table: ShownTable) -> Node:
        lines = [
            score_line(
                html.Bdi(player.name),
                table.board.bones[player.id],
                table.options.bones,
                className="score",
                style=seat_style(player.seat),
            )
            for player in table.present
        ]
        return html.Div(lines, className="board")

    def last_turn(self, table: ShownTable) -> Node:
        last = table.board.last
        if not last:
            return None
        if last.winner:
            return table.words.rich(f"{KEY}.scored", name=table.name(last.winner))
        return table.words(f"{KEY}.tied")

    def correction(self, table: ShownTable) -> Node:
        last = table.board.last
        labels: dict[str | None, Node] = {one.id: html.Bdi(one.name) for one in table.present}
        labels[None] = table.words(f"{KEY}.nobody")
        chips = (
            chip(
                label, control(table, self.overrule, player=who, turn=last.turn), who == last.winner
            )
            for who, label in labels.items()
        )
        return group(table.words(f"{KEY}.real_winner"), *chips, name="real-dog")
