"""The panels of the printed Affinity: its namesake's board, without the cards."""

from dash import html
from dash.development.base_component import Component
from msgspec import convert

from gamenight.games.affinity_box.views import (
    AffinityBoxBoard,
    AffinityBoxOptions,
    AffinityBoxRecap,
)
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.panels.affinity import board, circle, feelings, story
from gamenight_dashboard.panels.contract import Scene
from gamenight_dashboard.panels.table import Table
from gamenight_dashboard.recap.charts import Charts
from gamenight_dashboard.widgets.clock import clock
from gamenight_dashboard.widgets.typography import Area, fitted, plain


def scene(table: Table) -> Scene:
    (state, options), words = _read(table), table.words
    now = headline(table)
    # With no pause for a reveal, a sentence's outcome stays up while the next is read out.
    last = state.last if state.last and state.last.turn == table.view.turn - 1 else None
    under: Component = feelings.choices(table, state.emotions, {})
    if not state.author:
        news = [feelings.outcome(table.name(last.author), last, words)] if last else []
        stage = circle.composing(table, plain(now), news)
    elif last:
        question = html.Div(fitted(now, Area(64, 6.8, 2.7)), className="paper")
        stage, under = feelings.reveal(table, last, question), html.Ul(hidden=True)
    else:
        question = html.Div(fitted(now, Area(64, 14, 4.4)), className="paper sentence")
        stage = html.Div(question, className="stage stack")
    roles = circle.roles(table, state.author, state.totem) if state.author else {}
    blocks = [
        board.board(state, options, words),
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


def glance(table: Table, size: float) -> list[Component]:
    return board.meters(*_read(table), table.words, size)


def headline(table: Table) -> list[object]:
    state, _ = _read(table)
    if state.author:
        return circle.question(table, state.author, state.totem)
    return [table.words("tv.affinity.compose")]


def score(table: Table) -> list[object]:
    return board.score(_read(table)[0], table.words)


def recap(reply: Json, charts: Charts) -> list[Component]:
    return story.draw(convert(reply, AffinityBoxRecap), charts)


def _read(table: Table) -> tuple[AffinityBoxBoard, AffinityBoxOptions]:
    view = table.view
    return convert(view.board, AffinityBoxBoard), convert(view.options, AffinityBoxOptions)
