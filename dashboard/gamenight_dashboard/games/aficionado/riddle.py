"""The riddle: its parts as they are read, hints and wrong answers, then its solution."""

from collections.abc import Sequence
from typing import Any

from gamenight.games.aficionado.credit import author
from gamenight.games.aficionado.views import AficionadoBoard, AficionadoTurn
from gamenight_dashboard import html
from gamenight_dashboard.html import Element
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.widgets.typography import Area, fitted

PARTS = 3
LATEST_ANSWERS = 2
# In rem: the room under the banner, and the most of it that hints and answers may take.
WIDTH, HEIGHT, ASIDES = 49, 35.8, 17


def being_read(table: ShownTable, state: AficionadoBoard) -> list[Element]:
    words, language = table.words, table.view.language
    hints = [html.Bdi(hint, lang=language) for hint in state.hints]
    asides = [("hint", words.rich("tv.aficionado.hint", text=hint)) for hint in hints]
    typed = [tried for tried in state.attempts if tried.text]
    if earlier := len(typed[:-LATEST_ANSWERS]):
        asides.append(("out", [words("tv.aficionado.earlier", count=earlier)]))
    asides += [
        ("out", words.rich("tv.aficionado.tried", name=table.label(author(tried)), text=tried.text))
        for tried in typed[-LATEST_ANSWERS:]
    ]
    each = min(5, ASIDES / max(len(asides), 1))
    area = Area(WIDTH + 3, each - 0.8, 1.9)
    items = [_aside(icon, text, area) for icon, text in asides]
    parts = _parts(state.parts, (HEIGHT - each * len(asides)) / PARTS - 1.8, 3.6)
    return [_stage(parts, language), html.Ul(items, className="asides")]


def solved(last: AficionadoTurn, crowd: str | None, language: str) -> list[Element]:
    text = fitted(last.solution, Area(WIDTH, 10.4 if crowd else 11.5, 5))
    parts = _parts(last.parts, 4.1 if crowd else 4.6, 2.4)
    stage = _stage([*parts, html.Div(text, className="paper solution")], language)
    asides = [_aside("crowd", crowd, Area(WIDTH, 2.8, 2.2))] if crowd else []
    return [stage, html.Ul(asides, className="asides")]


def _stage(cards: list[Element], language: str) -> Element:
    return html.Div(cards, className="stage stack", lang=language)


def _aside(icon: str, text: object, area: Area) -> Element:
    return html.Li([marks.icon(icon), fitted(text, area)], className="card row")


def _parts(read: Sequence[str], height: float, largest: float) -> list[Element]:
    cards: list[Element] = []
    for place in range(PARTS):
        number: dict[str, Any] = {"data-part": place + 1}
        if place < len(read):
            text = fitted(read[place], Area(WIDTH, height, largest))
            cards.append(html.Div(text, className="paper part", **number))
        else:
            cards.append(html.Div(className="paper part unread", **number))
    return cards
