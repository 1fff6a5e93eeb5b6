"""The TV's panel of Affinity, played with our cards."""

from dash import html
from dash.development.base_component import Component

from gamenight.games.affinity.views import AffinityBoard, Sentence, Tracks, Votes
from gamenight.sessions.views import PlayerState
from gamenight_dashboard.games.affinity import board, circle, feelings
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.tv.panel import Scene, TvPanel
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.widgets.clock import clock
from gamenight_dashboard.widgets.typography import Area, fitted, plain


class Panel(TvPanel):
    together = True

    def scene(self, table: ShownTable) -> Scene:
        state: AffinityBoard = table.board
        says, tune, deadline = plain(self.headline(table)), None, table.view.deadline
        if table.view.phase == "revealing" and state.last:
            paper = html.Div(fitted(state.last.text, Area(64, 6.8, 2.7)), className="paper")
            # A reader who never guessed is shown with their own vote, like anyone else.
            guesser = None if state.last.by_vote or not state.last.guess else state.last.reader
            signs = _signs(table, state.last.author, guesser, state.last.votes)
            middle = [feelings.reveal(table, state.last, paper), html.Ul(hidden=True)]
            middle.append(circle.seats(table, signs, []))
            tune, deadline = feelings.tune(state.last), None
        elif state.sentence:
            middle = _guessing(table, state, state.sentence)
            says = f"{says} {plain(circle.question(table, state.sentence.author, state.totem))}"
        else:
            middle = _composing(table, state, says)
        around = [board.board(state, table.options, table.words), board.tally(state, table.words)]
        return Scene("affinity", [*around, *middle, clock(deadline)], says, tune)

    def headline(self, table: ShownTable) -> list[object]:
        state: AffinityBoard = table.board
        if table.view.phase == "revealing" and state.last:
            verdict = feelings.verdict(state.last, table.words)
            return [
                f"{verdict}. ",
                *feelings.outcome(table.label(state.last.author), state.last, table.words),
            ]
        if state.sentence:
            return [html.Bdi(state.sentence.text)]
        reshuffling = table.view.phase == "reshuffling"
        return [table.words("tv.affinity.reshuffling" if reshuffling else "tv.affinity.compose")]

    def score(self, table: ShownTable) -> list[object]:
        state: Tracks = table.board
        return [table.words("tv.affinity.score", harmony=state.harmony, discord=state.discord)]


def _composing(table: ShownTable, state: AffinityBoard, title: str) -> list[Component]:
    words = table.words
    playing = [player.id for player in table.present if player.state is PlayerState.PLAYING]
    busy = [player for player in playing if player not in state.composed]
    signs = dict.fromkeys(playing, marks.icon("done", words("tv.affinity.done")))
    signs |= dict.fromkeys(busy, marks.icon("quill", words("tv.affinity.composing")))
    lines: list[object] = [
        words("tv.affinity.composed", done=len(playing) - len(busy), total=len(playing))
    ]
    if state.last:
        lines.append(feelings.outcome(table.label(state.last.author), state.last, words))
    return [
        circle.composing(table, title, lines),
        feelings.choices(table, state.emotions, {}),
        circle.seats(table, signs, busy),
    ]


def _guessing(table: ShownTable, state: AffinityBoard, sentence: Sentence) -> list[Component]:
    stage = [
        fitted(circle.question(table, sentence.author, state.totem), circle.LINE, "", html.H2),
        html.Div(fitted(sentence.text, Area(64, 13.2, 4.4)), className="paper sentence"),
    ]
    signs = _signs(table, sentence.author, state.totem, sentence.votes)
    return [
        html.Div(stage, id=f"sentence-{table.view.turn}", className="stage stack"),
        feelings.choices(table, state.emotions, sentence.votes),
        circle.seats(table, signs, [state.totem]),
    ]


def _signs(table: ShownTable, author: str, totem: str | None, votes: Votes) -> dict[str, Component]:
    faces = {p: feelings.face(vote, feelings.named(vote, table.words)) for p, vote in votes.items()}
    return {**faces, **circle.roles(table, author, totem)}
