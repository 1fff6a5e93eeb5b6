"""A recap as one component, from the API's reply. It needs no callback."""

from collections.abc import Callable, Collection, Sequence
from typing import Any
from urllib.parse import quote

from dash import html
from dash.development.base_component import Component
from msgspec import convert

from gamenight.games.registry import GAMES
from gamenight.nights.views import Standing
from gamenight_dashboard.addresses import addresses
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.game_folders import exports
from gamenight_dashboard.recap.charts import CONSOLE, Bar, Canvas, Charts
from gamenight_dashboard.widgets.palette import seat_colour
from gamenight_dashboard.words import Words

# Each takes its game's own recap, and gives charts and at most one list of quotations.
STORIES: dict[str, Callable[[Any, Charts], list[Component]]] = exports("recap", "story")


def of_session(
    recap: Json,
    session: str,
    words: Words,
    canvas: Canvas = CONSOLE,
    left: Collection[str] = (),
) -> html.Div:
    """A recap does not say who has `left`, which is `ShownTable.left`."""
    told = _story(recap, Charts(words, canvas, left)) if recap["turns"] else None
    return _report(told, f"/sessions/{quote(session, safe='')}", words)


def of_night(recap: Json, night: str, words: Words) -> html.Div:
    standings = convert(recap["standings"], list[Standing])
    charts = Charts(words)
    names = charts.names({str(place): guest.name for place, guest in enumerate(standings)})
    ranked = sorted(zip(names.values(), standings, strict=True), key=lambda named: -named[1].points)
    bars = [
        Bar(
            name,
            seat_colour(rank),
            guest.points,
            str(guest.points),
            words("recap.night.line", name=name, wins=guest.wins, points=guest.points),
        )
        for rank, (name, guest) in enumerate(ranked, 1)
    ]
    told = [charts.bars(words("recap.night.standings"), bars)] if bars else None
    return _report(told, f"/nights/{quote(night, safe='')}", words)


def _story(recap: Json, charts: Charts) -> list[Component]:
    game = recap["game"]
    if game not in STORIES:
        return []
    return STORIES[game](convert(recap, GAMES[game].shapes.recap), charts)


def _report(told: Sequence[Component] | None, path: str, words: Words) -> html.Div:
    if told is None:
        return html.Div(html.P(words("recap.empty"), className="nothing"), className="recap")
    address = f"{addresses().api}{path}/recap"
    downloads = [
        html.A(
            words(f"recap.{kind}"),
            href=address + query,
            download=f"gamenight-recap.{kind}",
            target="_blank",  # From an API on another origin, the JSON opens as a page.
            className="button",
        )
        for kind, query in (("csv", f"?format=csv&language={words.language}"), ("json", ""))
    ]
    quoted = any(getattr(part, "className", None) == "quotes" for part in told)
    parts = [*told, html.Div(downloads, className="downloads")]
    return html.Div(parts, className="recap quoted" if quoted else "recap")
