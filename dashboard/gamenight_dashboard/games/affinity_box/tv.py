"""The TV's panel of the printed Affinity: its namesake's board, without the cards."""

from gamenight.games.affinity_box.views import AffinityBoxBoard
from gamenight_dashboard import html
from gamenight_dashboard.games.affinity import board, circle, feelings, tv
from gamenight_dashboard.html import Element
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.tv.panel import Scene
from gamenight_dashboard.widgets.clock import clock
from gamenight_dashboard.widgets.typography import Area, fitted, plain


class Panel(tv.Panel):
    def scene(self, table: ShownTable) -> Scene:
        state: AffinityBoxBoard = table.board
        now, words = self.headline(table), table.words
        # With no pause for a reveal, a sentence's outcome stays up while the next is read out.
        last = state.last if state.last and state.last.turn == table.view.turn - 1 else None
        under: Element = feelings.choices(table, state.emotions, {})
        if not state.author:
            news = [feelings.outcome(table.label(last.author), last, words)] if last else []
            stage = circle.composing(table, plain(now), news)
        elif last:
            question = html.Div(fitted(now, Area(64, 6.8, 2.7)), className="paper")
            stage, under = feelings.reveal(table, last, question), html.Ul(hidden=True)
        else:
            question = html.Div(fitted(now, Area(64, 14, 4.4)), className="paper sentence")
            stage = html.Div(question, className="stage stack")
        roles = circle.roles(table, state.author, state.totem) if state.author else {}
        blocks = [
            board.board(state, table.options, words),
            board.tally(state, words),
            stage,
            under,
            circle.seats(table, roles, [state.totem] if state.author else []),
            clock(table.view.deadline),
        ]
        if not last:
            return Scene("affinity", blocks, plain(now))
        says = f"{feelings.verdict(last, words)}. {plain(now)}"
        return Scene("affinity", blocks, says, feelings.tune(last))

    def headline(self, table: ShownTable) -> list[object]:
        state: AffinityBoxBoard = table.board
        if state.author:
            return circle.question(table, state.author, state.totem)
        return [table.words("tv.affinity.compose")]
