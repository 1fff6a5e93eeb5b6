"""Keeping score for a printed Aficionado: one tap a riddle."""

from gamenight_dashboard import html
from gamenight_dashboard.console.framework.forms import group
from gamenight_dashboard.console.framework.intents import move
from gamenight_dashboard.console.framework.widgets import Node, button
from gamenight_dashboard.games.aficionado.console import KEY
from gamenight_dashboard.games.aficionado.console import Panel as Namesake
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.widgets.palette import seat_style


class Panel(Namesake):
    beside = "aficionado"

    def now(self, table: ShownTable) -> Node:
        return table.words.rich(f"{KEY}.reading", reader=table.name(table.board.reader))

    def score_pad(self, table: ShownTable) -> Node:
        """The reader's button stays in its place, so that no name moves under a thumb."""
        if not table.allows("award"):
            return None
        finders = (
            button(
                html.Bdi(player.name),
                move(table, "award", player=player.id),
                "finder",
                style=seat_style(player.seat),
                disabled=player.id == table.board.reader,
            )
            for player in table.present
        )
        nobody = button(table.words(f"{KEY}.nobody"), move(table, "give_up"))
        question = table.words(f"{KEY}.box.finder")
        return html.Div(
            group(question, *finders, nobody, name="box-finder", kind="finders"), className="pad"
        )
