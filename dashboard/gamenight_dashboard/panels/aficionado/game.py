"""The panels of Aficionado, played with our cards."""

from collections.abc import Sequence

from dash.development.base_component import Component
from msgspec import convert

from gamenight.games.aficionado.views import (
    AficionadoBoard,
    AficionadoOptions,
    AficionadoRecap,
    AficionadoTurn,
)
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.panels.aficionado import banner, race, riddle, story
from gamenight_dashboard.panels.aficionado.banner import Banner
from gamenight_dashboard.panels.contract import Scene
from gamenight_dashboard.panels.table import Table
from gamenight_dashboard.recap.charts import Charts
from gamenight_dashboard.recap.quotes import Quote, quotes
from gamenight_dashboard.widgets.clock import clock
from gamenight_dashboard.widgets.typography import listed


def scene(table: Table) -> Scene:
    state, options = _read(table)
    now, solved = _banner(table, state), _solved(table, state)
    if solved:
        duties, deadline, told = race.Duties(solved.reader), None, [solved.solution]
        middle = riddle.solved(solved)
    else:
        duties, deadline = (
            race.Duties(state.reader, state.floor, state.locked_out),
            table.view.deadline,
        )
        told, middle = [*state.parts[-1:], *state.hints[-1:]], riddle.being_read(table, state)
    blocks = [
        race.race(table, state, options.target, duties),
        banner.draw(now, table.view.turn),
        clock(deadline),
        *middle,
    ]
    return Scene("aficionado", blocks, " ".join([now.spoken, *told]), now.tune)


def glance(table: Table, size: float) -> list[Component]:
    state, options = _read(table)
    return race.meters(table, state, options.target, size)


def headline(table: Table) -> Sequence[object]:
    return _banner(table, _read(table)[0]).title


def score(table: Table) -> list[object]:
    return race.score(table, _read(table)[0])


def recap(reply: Json, charts: Charts) -> list[Component]:
    game, words = convert(reply, AficionadoRecap), charts.words
    unsolved = [Quote(t.solution, listed(t.parts, " · ")) for t in game.turns if not t.winner]
    shown = unsolved or [Quote(words("recap.aficionado.all_found"))]
    return [*story.draw(game, charts), quotes(words("recap.aficionado.unsolved"), shown)]


def _read(table: Table) -> tuple[AficionadoBoard, AficionadoOptions]:
    view = table.view
    return convert(view.board, AficionadoBoard), convert(view.options, AficionadoOptions)


def _solved(table: Table, state: AficionadoBoard) -> AficionadoTurn | None:
    return state.last if table.view.phase == "revealing" else None


def _banner(table: Table, state: AficionadoBoard) -> Banner:
    def say(key: str, **values: str) -> list[object]:
        return table.words.rich(f"tv.aficionado.{key}", reader=table.name(state.reader), **values)

    if solved := _solved(table, state):
        return banner.settled(table, solved)
    if state.floor:
        name, team = table.name(state.floor), table.players[state.floor].team
        title = say("ole" if team else "buzzed", name=name)
        if table.view.phase == "judging":
            return Banner(title, say("judging"), "urgent")
        detail = say("answering_for", team=table.name(team)) if team else say("answering")
        return Banner(title, detail, "urgent", "buzz")
    match table.view.phase:
        case "choosing":
            return Banner(
                say("choosing"), say("last", solution=state.last.solution) if state.last else ()
            )
        case "open":
            return Banner(say("open"), say("join_up"), "open", "wrong" if state.attempts else None)
        case "reshuffling":
            return Banner(say("reshuffling"))
    return Banner(say("reading"), say("listen"))
