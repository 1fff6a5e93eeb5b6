"""The panels of Affinity, played with our cards."""

from dash import html
from dash.development.base_component import Component
from msgspec import convert

from gamenight.games.affinity.views import (
    AffinityBoard,
    AffinityOptions,
    AffinityRecap,
    Sentence,
    Votes,
)
from gamenight.sessions.views import PlayerState
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.panels.affinity import board, circle, feelings, story
from gamenight_dashboard.panels.contract import Scene
from gamenight_dashboard.panels.table import Table
from gamenight_dashboard.recap.charts import Charts
from gamenight_dashboard.recap.quotes import Quote, quotes
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.widgets.clock import clock
from gamenight_dashboard.widgets.typography import Area, fitted, plain


def scene(table: Table) -> Scene:
    state, options = _read(table)
    says, tune, deadline = plain(headline(table)), None, table.view.deadline
    if table.view.phase == "revealing" and state.last:
        paper = html.Div(fitted(state.last.text, Area(64, 6.8, 2.7)), className="paper")
        signs = _signs(table, state.last.author, state.last.reader, state.last.votes)
        middle = [feelings.reveal(table, state.last, paper), html.Ul(hidden=True)]
        middle.append(circle.seats(table, signs, []))
        tune, deadline = feelings.tune(state.last), None
    elif state.sentence:
        middle = _guessing(table, state, state.sentence)
        says = f"{says} {plain(circle.question(table, state.sentence.author, state.totem))}"
    else:
        middle = _composing(table, state)
    around = [board.board(state, options, table.words), board.tally(state, table.words)]
    return Scene("affinity", [*around, *middle, clock(deadline)], says, tune)


def glance(table: Table, size: float) -> list[Component]:
    return board.meters(*_read(table), table.words, size)


def headline(table: Table) -> list[object]:
    state, _ = _read(table)
    if table.view.phase == "revealing" and state.last:
        verdict = feelings.verdict(state.last, table.words)
        return [
            f"{verdict}. ",
            *feelings.outcome(table.name(state.last.author), state.last, table.words),
        ]
    if state.sentence:
        return [html.Bdi(state.sentence.text)]
    reshuffling = table.view.phase == "reshuffling"
    return [table.words("tv.affinity.reshuffling" if reshuffling else "tv.affinity.compose")]


def score(table: Table) -> list[object]:
    return board.score(_read(table)[0], table.words)


def recap(reply: Json, charts: Charts) -> list[Component]:
    game, words = convert(reply, AffinityRecap), charts.words
    names = {player.id: player.name for player in game.players}
    sentences = [
        Quote(turn.text, feelings.outcome(names[turn.author], turn, words)) for turn in game.turns
    ]
    return [*story.draw(game, charts), quotes(words("recap.affinity.sentences"), sentences)]


def _read(table: Table) -> tuple[AffinityBoard, AffinityOptions]:
    return convert(table.view.board, AffinityBoard), convert(table.view.options, AffinityOptions)


def _composing(table: Table, state: AffinityBoard) -> list[Component]:
    words = table.words
    playing = [player.id for player in table.present if player.state is PlayerState.PLAYING]
    busy = [player for player in playing if player not in state.composed]
    signs = dict.fromkeys(playing, marks.icon("done", words("tv.affinity.done")))
    signs |= dict.fromkeys(busy, marks.icon("quill", words("tv.affinity.composing")))
    lines: list[object] = [
        words("tv.affinity.composed", done=len(playing) - len(busy), total=len(playing))
    ]
    if state.last:
        lines.append(feelings.outcome(table.name(state.last.author), state.last, words))
    return [
        circle.composing(table, plain(headline(table)), lines),
        feelings.choices(table, state.emotions, {}),
        circle.seats(table, signs, busy),
    ]


def _guessing(table: Table, state: AffinityBoard, sentence: Sentence) -> list[Component]:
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


def _signs(table: Table, author: str, totem: str | None, votes: Votes) -> dict[str, Component]:
    faces = {p: feelings.face(vote, feelings.named(vote, table.words)) for p, vote in votes.items()}
    return {**faces, **circle.roles(table, author, totem)}
