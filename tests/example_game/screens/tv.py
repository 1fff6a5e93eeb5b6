"""The TV's panel of Top Dog."""

from gamenight_dashboard import html
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.tv.panel import Scene, TvPanel
from gamenight_dashboard.widgets.clock import clock
from gamenight_dashboard.widgets.typography import Area, fitted, plain


class Panel(TvPanel):
    def scene(self, table: ShownTable) -> Scene:
        board, question = table.board, self.headline(table)
        dogs = [
            html.Div(
                [
                    table.avatar(player.id),
                    fitted(player.name, Area(16, 4, 2.5)),
                    html.B(f"{board.bones[player.id]} / {table.options.bones}"),
                    html.Span("→ " + table.name(choice) if choice else "…"),
                ],
                className="card stack",
            )
            for player in table.present
            for choice in [board.votes.get(player.id)]
        ]
        blocks = [
            html.Div(fitted(question, Area(70, 8, 4.5), "loud", html.H2), className="ask stack"),
            clock(table.view.deadline),
            html.Div(dogs, className="dogs"),
        ]
        return Scene("top-dog", blocks, plain(question))

    def headline(self, table: ShownTable) -> list[object]:
        return [table.words("tv.top-dog.question", turn=table.view.turn)]
