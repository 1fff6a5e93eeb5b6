"""The kinds of chart that recaps are made of, in the theme's colours."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import cycle
from typing import Any, NamedTuple

import plotly.graph_objects as go

from gamenight_dashboard import html
from gamenight_dashboard.html import Element
from gamenight_dashboard.widgets.marks import labelled
from gamenight_dashboard.widgets.names import labels
from gamenight_dashboard.widgets.palette import COLOURS
from gamenight_dashboard.widgets.typography import ems, shortened
from gamenight_dashboard.words import Words

# Lines differ by their markers as well as by their colours.
MARKERS = (
    *("circle", "square", "diamond", "triangle-up", "x", "star"),
    *("triangle-down", "cross", "hourglass", "pentagon", "bowtie", "triangle-right"),
)
MOST_ROWS = 12  # A full table. More have played only if some left.
# WIDEST_EMS holds any ordinary name of 24 letters.
WIDEST_EMS, COLUMN_EMS = 15, 5.5
LEFT_TO_RIGHT = "\u200e"  # Keeps a figure at the right of a name in Arabic or Hebrew.
# How Plotly spaces a legend, in pixels: a line is 1.3 ems and a gap, but never under LEAST_LINE.
LEGEND_GAP, LEAST_LINE, LEGEND_EDGES = 3, 19, 16


class Canvas(NamedTuple):
    """In pixels: the charts' type, the height of a plot, and the most width that names take."""

    type: float
    height: float
    names: float


CONSOLE = Canvas(14, 336, 160)  # As recap.css has it.


class Series(NamedTuple):
    name: str
    colour: str
    values: Sequence[int]
    dimmed: bool = False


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
    dimmed: bool = False


class Axis(NamedTuple):
    title: str
    names: Sequence[str]


def literal(text: str) -> str:
    """Plotly reads some HTML in its labels."""
    return escape(text, quote=False)


@dataclass(frozen=True)
class Charts:
    """`left` are the ids of the players and teams who have left the table.

    `cards_language` is that of the sentences and riddles, where it is known.
    """

    words: Words
    canvas: Canvas = CONSOLE
    left: Collection[str] = ()
    bots: Collection[str] = ()
    cards_language: str | None = None

    def names(self, names: Mapping[str, str]) -> dict[str, str]:
        """By id, as charts show them: short enough to leave room, and no two alike."""
        short = {someone: shortened(name, WIDEST_EMS) for someone, name in names.items()}
        return labels(short, self.left, self.words, self.bots)

    def lines(self, title: str, step: str, lines: Sequence[Series]) -> Element:
        """Whole numbers that change step by step, from step 0. The first lines matter most."""
        size, room = self.canvas.type, self.canvas.height - LEGEND_EDGES
        shown = lines[: max(min(MOST_ROWS, int(room / LEAST_LINE)), 2)]
        legend = [f"{line.name}{LEFT_TO_RIGHT} · {line.values[-1]}" for line in shown]
        traces = [
            go.Scatter(
                y=list(line.values),
                name=literal(label),
                hovertext=literal(line.name),
                hoverinfo="text+y",
                mode="lines+markers",
                line={"color": line.colour, "width": size / 4},
                marker={"symbol": marker, "size": size * 0.6},
                opacity=_opacity(line),
                cliponaxis=False,
            )
            for line, label, marker in zip(shown, legend, cycle(MARKERS))
        ]
        fitting = max((room / len(shown) - LEGEND_GAP) / 1.3, 1)
        font = {"font": {"size": min(self._name_size(legend), fitting)}}
        beside = {"maxheight": self.canvas.height}
        above = {"orientation": "h", "y": 1, "yanchor": "bottom"}
        return self._chart(
            self._heading(title, len(lines) - len(shown)),
            traces,
            legend,
            x={"title": step, "dtick": _step(max(len(line.values) for line in shown))},
            y={"dtick": _step(max(max(line.values) for line in shown)), "rangemode": "tozero"},
            showlegend=True,
            legend=font | (beside if len(shown) > 2 else above),
        )

    def grid(
        self,
        title: str,
        rows: Axis,
        columns: Axis,
        cells: Sequence[Sequence[Cell | None]],
        left_out: int = 0,
    ) -> Element:
        """Where long names are both its rows and its columns, numbers stand for them below."""
        size, down, across = self.canvas.type, rows.names, columns.names
        keyed = down == across and max(map(ems, across), default=0) > COLUMN_EMS
        if keyed:
            across = [f"[{number}]" for number in range(1, len(down) + 1)]
            down = [f"{name}{LEFT_TO_RIGHT} {key}" for name, key in zip(down, across, strict=True)]
        texts = [[cell.text if cell else "" for cell in row] for row in cells]
        # In ems, about what the names leave for a cell, and what its text takes.
        room, widest = 12 / len(across), max(ems(text) for row in texts for text in row)
        heatmap = go.Heatmap(
            z=[[cell.strength if cell else None for cell in row] for row in cells],
            text=texts,
            hovertext=[[literal(cell.meaning) if cell else "" for cell in row] for row in cells],
            hoverinfo="text",
            hoverongaps=False,
            texttemplate="%{text}",
            textfont={"size": size * min(1.2, room / max(widest, 1)), "color": "white"},
            colorscale=[COLOURS["raised"], COLOURS["heat"]],
            showscale=False,
            zmin=0,
            zmax=1,
            xgap=3,
            ygap=3,
        )
        below: dict[str, Any] = {"tickangle": -40 if len(across) > 4 else None}
        if keyed:
            below = {"tickangle": 0, "tickfont": {"size": size * min(1, room / 1.5)}}
        chart = self._chart(
            self._heading(title, left_out),
            [heatmap],
            [cell.meaning for row in cells for cell in row if cell],
            x=self._named(across) | below | {"title": columns.title},
            y=self._named(down)
            | {"title": {"text": rows.title, "standoff": 8}, "autorange": "reversed"},
        )
        return html.Section(chart.children, className="chart wide") if keyed else chart

    def bars(self, title: str, bars: Sequence[Bar]) -> Element:
        """The first bars matter most."""
        shown = bars[:MOST_ROWS]
        trace = go.Bar(
            x=[bar.value for bar in shown],
            text=[bar.text for bar in shown],
            hovertext=[literal(bar.meaning) for bar in shown],
            hoverinfo="text",
            marker={
                "color": [bar.colour for bar in shown],
                "opacity": [_opacity(bar) for bar in shown],
                "cornerradius": self.canvas.type / 2,
            },
            orientation="h",
            textposition="outside",
            cliponaxis=False,
        )
        longest = max((bar.value for bar in shown), default=0) or 1
        return self._chart(
            self._heading(title, len(bars) - len(shown)),
            [trace],
            [bar.meaning for bar in shown],
            x={"visible": False, "range": [0, longest * 1.25]},
            y=self._named([bar.name for bar in shown]) | {"autorange": "reversed"},
        )

    def _heading(self, title: str, left_out: int) -> str:
        return self.words("recap.left_out", title=title, count=left_out) if left_out else title

    def _name_size(self, names: Sequence[str]) -> float:
        return min(self.canvas.type, self.canvas.names / max([1, *map(ems, names)]))

    def _named(self, names: Sequence[str]) -> dict[str, Any]:
        """An axis by position: as categories, "1" would be a number and namesakes one person."""
        return {
            "tickvals": list(range(len(names))),
            "ticktext": [literal(name) for name in names],
            "tickfont": {"size": self._name_size(names)},
            "ticklabelstandoff": 6,
            "ticklabeloverflow": "allow",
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
    ) -> Element:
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
                "size": self.canvas.type,
                "color": COLOURS["ink"],
                "weight": 500,
            },
            "paper_bgcolor": COLOURS["panel"],
            "plot_bgcolor": COLOURS["panel"],
            "margin": dict.fromkeys("lrtb", 8),
            "xaxis": axis | x,
            "yaxis": axis | y,
        }
        graph = html.Graph(
            figure=go.Figure(traces, theme | layout).to_dict(),
            config={"displayModeBar": False},
            responsive=True,
            style={"height": "100%"},
        )
        plot = html.Div(graph, className="plot", **labelled("; ".join([title, *facts])))
        return html.Section([html.H3(title), plot], className="chart")


def _step(highest: int) -> int:
    """A whole distance between ticks."""
    return next((step for step in (1, 2, 5, 10, 20, 50) if highest <= step * 8), 100)


def _opacity(drawn: Series | Bar) -> float:
    return 0.55 if drawn.dimmed else 1
