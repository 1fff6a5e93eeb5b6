"""The panels of the printed Aficionado: its namesake's race, without the cards."""

from dash import html
from dash.development.base_component import Component
from msgspec import convert

from gamenight.games.aficionado_box.views import (
    AficionadoBoxBoard,
    AficionadoBoxOptions,
    AficionadoBoxRecap,
)
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.panels.aficionado import banner, race, story
from gamenight_dashboard.panels.contract import Scene
from gamenight_dashboard.panels.table import Table
from gamenight_dashboard.recap.charts import Charts
from gamenight_dashboard.widgets.typography import Area, fitted, plain


def scene(table: Table) -> Scene:
    state, options = _read(table)
    opening = banner.Banner([table.words("tv.aficionado-box.first")])
    news = banner.settled(table, state.last) if state.last else opening
    reading = headline(table)
    reader = [table.avatar(state.reader), fitted(reading, Area(42, 14, 5), "", html.H2)]
    blocks = [
        race.race(table, state, options.target, race.Duties(state.reader)),
        banner.draw(news, table.view.turn),
        html.Div(reader, id=f"reader-{state.reader}", className="spotlight card stack"),
    ]
    return Scene("aficionado boxed", blocks, f"{news.spoken} {plain(reading)}", news.tune)


def glance(table: Table, size: float) -> list[Component]:
    state, options = _read(table)
    return race.meters(table, state, options.target, size)


def headline(table: Table) -> list[object]:
    return table.words.rich("tv.aficionado.reading", reader=table.name(_read(table)[0].reader))


def score(table: Table) -> list[object]:
    return race.score(table, _read(table)[0])


def recap(reply: Json, charts: Charts) -> list[Component]:
    # A scorekeeper records no wrong answer, so there is no accuracy to show.
    return story.draw(convert(reply, AficionadoBoxRecap), charts, accuracy=False)


def _read(table: Table) -> tuple[AficionadoBoxBoard, AficionadoBoxOptions]:
    view = table.view
    return convert(view.board, AficionadoBoxBoard), convert(view.options, AficionadoBoxOptions)
