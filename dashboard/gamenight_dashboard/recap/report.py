"""A recap as one element, from the API's reply. It needs no callback."""

from collections.abc import Callable, Collection, Sequence
from typing import Any
from urllib.parse import quote

from msgspec import convert

from gamenight.games.registry import GAMES
from gamenight_dashboard import html
from gamenight_dashboard.addresses import addresses
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.game_folders import exports
from gamenight_dashboard.html import Element
from gamenight_dashboard.recap.charts import CONSOLE, Canvas, Charts
from gamenight_dashboard.recap.night import story as story_of_night
from gamenight_dashboard.words import Words

# Each takes its game's own recap, and gives charts and at most one list of quotations.
STORIES: dict[str, Callable[[Any, Charts], list[Element]]] = exports("recap", "story")


def of_session(
    recap: Json,
    session: str,
    words: Words,
    canvas: Canvas = CONSOLE,
    left: Collection[str] = (),
    bots: Collection[str] = (),
    cards_language: str | None = None,
) -> Element:
    """A recap does not say who has `left`, who are `bots`, or its language: a `ShownTable` does."""
    charts = Charts(words, canvas, left, bots, cards_language)
    told = _story(recap, charts) if recap["turns"] else None
    return _report(told, f"/sessions/{quote(session, safe='')}", words)


def of_night(recap: Json, night: str, words: Words) -> Element:
    sheets = ["standings", *(["league"] if recap.get("league") else [])]
    return _report(story_of_night(recap, words), f"/nights/{quote(night, safe='')}", words, sheets)


def _story(recap: Json, charts: Charts) -> list[Element]:
    game = recap["game"]
    if game not in STORIES:
        return []
    return STORIES[game](convert(recap, GAMES[game].shapes.recap), charts)


def _report(
    told: Sequence[Element] | None, path: str, words: Words, sheets: Sequence[str] = ()
) -> Element:
    """`sheets` are the CSVs that there are besides that of the turns."""
    if told is None:
        return html.Div(html.P(words("recap.empty"), className="nothing"), className="recap")
    csv = f"?format=csv&language={words.language}"
    files = [
        (f"recap.night.csv.{sheet}", f"{sheet}.csv", f"{csv}&sheet={sheet}") for sheet in sheets
    ]
    turns = "recap.night.csv.turns" if sheets else "recap.csv"
    files += [(turns, "recap.csv", csv), ("recap.json", "recap.json", "")]
    downloads = [
        html.A(
            words(label),
            href=f"{addresses().api}{path}/recap{query}",
            download=f"gamenight-{file}",
            target="_blank",  # From an API on another origin, the JSON opens as a page.
            className="button",
        )
        for label, file, query in files
    ]
    quoted = any(part.props.get("className") == "quotes" for part in told)
    parts = [*told, html.Div(downloads, className="downloads")]
    return html.Div(parts, className="recap quoted" if quoted else "recap")
