"""Who is round a table, in words: players whose phones are away, and the crowd."""

from collections.abc import Iterable
from typing import Any

from gamenight_dashboard.html import Element
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.words import Words

MOST_NAMES = 2


def away_icon(words: Words) -> Element:
    return marks.icon("away", words("seat.away"))


def waiting_for(table: ShownTable, awaited: Iterable[str]) -> list[Any]:
    """Those of them who are away, as Dash children. Empty if none is."""
    away = [player for player in awaited if player in table.away]
    if not away:
        return []
    return table.words.rich("tv.waiting_for", count=len(away), names=table.roll(away, MOST_NAMES))


def percent(part: int, whole: int, words: Words) -> str:
    """Never rounded to none or to all."""
    value = round(100 * part / whole)
    return words("tv.percent", value=min(max(value, 1), 99) if 0 < part < whole else value)
