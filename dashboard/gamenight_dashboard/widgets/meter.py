"""A labelled bar on a night's TV."""

from typing import NamedTuple

from dash import html
from dash.development.base_component import Component

from gamenight_dashboard.widgets import marks
from gamenight_dashboard.widgets.typography import Area, fitted
from gamenight_dashboard.words import Words


class Progress(NamedTuple):
    name: str
    value: int
    goal: int
    colour: str
    left: bool = False


def meter(progress: Progress, size: float, words: Words) -> html.Div:
    """In type of `size` rem. At its goal or past it, a flag takes the goal's place."""
    name, value, goal, colour, left = progress
    area = Area(6.5 * size, 1.4 * size, size)
    arrived: list[Component | int] = [marks.icon("flag", words("tv.arrived")), value]
    return html.Div(
        [
            html.Div(fitted(name, area), className="name", style={"width": f"{area.width}rem"}),
            html.Div(
                className="bar", style={"--filled": marks.share(value, goal), "--seat": colour}
            ),
            html.Span(arrived if value >= goal else f"{value}/{goal}", className="figure row"),
        ],
        className=f"meter row{' left' if left else ''}",
    )
