"""The kinds of chart that recaps are made of, in the theme's colours."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import cycle
from typing import Any, NamedTuple

import plotly.graph_objects as go
from dash import dcc, html

from gamenight_dashboard.widgets.marks import labelled
from gamenight_dashboard.widgets.palette import COLOURS
from gamenight_dashboard.widgets.typography import GRAPHEME, ems
from gamenight_dashboard.words import Words

# Lines differ by their markers as well as by their colours.
MARKERS = ("circle", "square", "diamond", "triangle-up", "x", "star", "triangle-down", "cross")
# Names wider than ROOMY_EMS are set smaller. WIDEST_EMS holds any ordinary name of 24 letters.
ROOMY_EMS, WIDEST_EMS, COLUMN_EMS = 8, 15, 5.5


class Series(NamedTuple):
    name: str
    colour: str
    values: Sequence[int]


class Cell(NamedTuple):
    """`strength` runs from 0 to 1. `meaning` is the cell in a sentence."""

    strength: float
    text: str
    meaning: str


class Bar(NamedTuple):
    name: str
    colour: str
    value: float
    text: str
    meaning: str


class Axis(NamedTuple):
    title: str
    names: Sequence[str]


def literal(text: str) -> str:
    """Plotly reads some HTML in its labels."""
    return escape(text, quote=False)


@dataclass(frozen=True)
class Charts:
    """`size` is that of their type, in pixels."""

    words: Words
    size: float = 14

    def lines(self, title: str, step: str, lines: Sequence[Series]) -> html.Section:
        """Whole numbers that change step by step, from step 0."""
        traces = [
            go.Scatter(
                y=list(line.values),
                name=_label(line.name, WIDEST_EMS),
                hovertext=literal(line.name),
                hoverinfo="text+y",
                mode="lines+markers",
                line={"color": line.colour, "width": self.size / 4},
                marker={"symbol": marker, "size": self.size * 0.6},
                cliponaxis=False,
            )
            for line, marker in zip(lines, cycle(MARKERS))
        ]
        beside = {"font": {"size": self._name_size([line.name for line in lines])}}
        above = {"orientation": "h", "y": 1, "yanchor": "bottom"}
        return self._chart(
            title,
            traces,
            [f"{line.name} {line.values[-1]}" for line in lines],
            x={"title": step, "dtick": _step(max(len(line.values) for line in lines))},
            y={"dtick": _step(max(max(line.values) for line in lines)), "rangemode": "tozero"},
            showlegend=True,
            legend=beside if len(lines) > 2 else beside | above,
        )

    def grid(
        self, title: str, rows: Axis, columns: Axis, cells: Sequence[Sequence[Cell | None]]
    ) -> html.Section:
        crowded = len(columns.names) > 4
        # In ems: long names leave less room for the cells.
        room = 3.5 + 3 * self._name_size(rows.names) / self.size
        heatmap = go.Heatmap(
            z=[[cell.strength if cell else None for cell in row] for row in cells],
            text=[[cell.text if cell else "" for cell in row] for row in cells],
            hovertext=[[literal(cell.meaning) if cell else "" for cell in row] for row in cells],
            hoverinfo="text",
            hoverongaps=False,
            texttemplate="%{text}",
            textfont={"size": self.size * min(1.2, room / len(columns.names)), "color": "white"},
            colorscale=[COLOURS["raised"], COLOURS["heat"]],
            showscale=False,
            zmin=0,
            zmax=1,
            xgap=3,
            ygap=3,
        )
        return self._chart(
            title,
            [heatmap],
            [cell.meaning for row in cells for cell in row if cell],
            x=self._named(columns.names, COLUMN_EMS)
            | {"title": columns.title, "tickangle": -40 if crowded else None},
            y=self._named(rows.names)
            | {"title": {"text": rows.title, "standoff": 8}, "autorange": "reversed"},
        )

    def bars(self, title: str, bars: Sequence[Bar]) -> html.Section:
        trace = go.Bar(
            x=[bar.value for bar in bars],
            text=[bar.text for bar in bars],
            hovertext=[literal(bar.meaning) for bar in bars],
            hoverinfo="text",
            marker={"color": [bar.colour for bar in bars], "cornerradius": self.size / 2},
            orientation="h",
            textposition="outside",
            cliponaxis=False,
        )
        longest = max((bar.value for bar in bars), default=0) or 1
        return self._chart(
            title,
            [trace],
            [bar.meaning for bar in bars],
            x={"visible": False, "range": [0, longest * 1.25]},
            y=self._named([bar.name for bar in bars]) | {"autorange": "reversed"},
        )

    def _name_size(self, names: Sequence[str]) -> float:
        widest = min(max([ROOMY_EMS, *map(ems, names)]), WIDEST_EMS)
        return self.size * max(ROOMY_EMS / widest, 0.6)

    def _named(self, names: Sequence[str], most_ems: float = WIDEST_EMS) -> dict[str, Any]:
        """An axis by position: as categories, "1" would be a number and namesakes one person."""
        return {
            "tickvals": list(range(len(names))),
            "ticktext": [_label(name, most_ems) for name in names],
            "tickfont": {"size": self._name_size(names)},
            "ticklabelstandoff": 6,
            "showgrid": False,
        }

    def _chart(
        self,
        title: str,
        traces: Sequence[Any],
        facts: Sequence[str],
        x: dict[str, Any],
        y: dict[str, Any],
        **layout: Any,
    ) -> html.Section:
        axis = {
            "automargin": True,
            "fixedrange": True,
            "zeroline": False,
            "gridcolor": COLOURS["raised"],
        }
        theme = {
            "template": "none",
            "font": {
                "family": "Fredoka, sans-serif",
                "size": self.size,
                "color": COLOURS["ink"],
                "weight": 500,
            },
            "paper_bgcolor": COLOURS["panel"],
            "plot_bgcolor": COLOURS["panel"],
            "margin": dict.fromkeys("lrtb", 8),
            "xaxis": axis | x,
            "yaxis": axis | y,
        }
        graph = dcc.Graph(
            figure=go.Figure(traces, theme | layout),
            config={"displayModeBar": False},
            responsive=True,
            style={"height": "100%"},
        )
        plot = html.Div(graph, className="plot", **labelled("; ".join([title, *facts])))
        return html.Section([html.H3(title), plot], className="chart")


def _step(highest: int) -> int:
    """A whole distance between ticks."""
    return next((step for step in (1, 2, 5, 10, 20, 50) if highest <= step * 8), 100)


def _label(name: str, most_ems: float) -> str:
    """A name that would crowd out its chart is shortened. Hovering gives it in full."""
    letters = GRAPHEME.findall(name)
    while ems("".join(letters)) > most_ems:
        letters[-2:] = ["…"]
    return literal("".join(letters))
