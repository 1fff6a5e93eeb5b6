"""Type as large as its area allows, since a TV cannot scroll and players choose the texts.

Widths are estimated on the generous side, so the browser never has to measure and repaint.
"""

import math
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import regex

from gamenight_dashboard import effort, html
from gamenight_dashboard.html import Element

LINE_HEIGHT = 1.25  # As `.fit` has it.
SMALLEST = 0.4
SHRINK = 0.96
READABLE = 1.2  # The least type that is read from a sofa.
GRAPHEME = regex.compile(r"\X")
PICTURE = regex.compile(r"[\p{Extended_Pictographic}\p{Regional_Indicator}]")
# A browser may break a line at any white space but the no-break kinds.
BREAK = regex.compile(r"[^\S\u00a0\u202f]+")
# A longer text is measured each time: a caller must not fill the caches with megabytes.
LONGEST_KEPT = 300
# The first code points of a grapheme tell its width.
LONGEST_GRAPHEME = 16


class Area(NamedTuple):
    """The room that a text has, and the type size that it would like, all in rem."""

    width: float
    height: float
    largest: float


def fitted(children: Any, area: Area, class_name: str = "", tag: html.Tag = html.Div) -> Element:
    """`children` is a text, or what `Words.rich` gives."""
    style = {
        "fontSize": f"{type_size(plain(children), area)}rem",
        "maxWidth": f"{area.width:.2f}rem",
        "maxHeight": f"{area.height:.2f}rem",
    }
    direction = {"dir": "auto"} if isinstance(children, str) else {}
    return tag(children, className=f"fit {class_name}".strip(), style=style, **direction)


def one_line(
    text: str, width: float, largest: float, class_name: str = "", tag: html.Tag = html.Div
) -> Element:
    """A text that shrinks while it stays readable, and then loses its middle."""
    effort.spend(len(text))
    fit = _on_one_line if len(text) <= LONGEST_KEPT else _on_one_line.__wrapped__
    shown, size = fit(text, width, largest)
    style = {"fontSize": f"{size}rem", "maxWidth": f"{width:.2f}rem"}
    return tag(shown, className=f"fit line {class_name}".strip(), style=style, dir="auto")


def readable(text: str, area: Area, class_name: str = "", tag: html.Tag = html.Div) -> Element:
    """A text on as many lines as its area has, or shortened if it would be too small even so."""
    unbroken = area.width / max(*map(ems, BREAK.split(text)), 1)
    if READABLE <= unbroken < area.largest:
        area = area._replace(largest=unbroken)
    if type_size(text, area) >= READABLE:
        return fitted(text, area, class_name, tag)
    return one_line(text, area.width, area.largest, class_name, tag)


@lru_cache(maxsize=4096)
def _on_one_line(text: str, width: float, largest: float) -> tuple[str, float]:
    size = math.floor(min(largest, width / max(ems(text), 1)) * 100) / 100
    return (text, size) if size >= READABLE else (shortened(text, width / READABLE), READABLE)


def listed(names: Sequence[str], separator: str) -> list[Any]:
    """Names as children, each keeping its own direction."""
    effort.spend(sum(len(name) + effort.LETTERS_A_TEXT for name in names))
    return [piece for name in names for piece in (separator, html.Bdi(name))][1:]


def plain(children: Any) -> str:
    """The text that these children show."""
    if isinstance(children, list | tuple):
        return "".join(map(plain, children))
    if isinstance(children, Element):
        return plain(children.children)
    return "" if children is None else str(children)


def type_size(text: str, area: Area) -> float:
    effort.spend(len(text))
    return (_type_size if len(text) <= LONGEST_KEPT else _type_size.__wrapped__)(text, area)


@lru_cache(maxsize=2048)
def _type_size(text: str, area: Area) -> float:
    words = [_ems(word) for word in BREAK.split(text)]
    # Better smaller than cut in two, unless the word is absurdly long.
    unbroken = area.width / max(*words, 1)
    size = min(area.largest, unbroken) if unbroken >= area.largest * 0.6 else area.largest
    while size > SMALLEST and _lines(words, area.width / size) * size * LINE_HEIGHT > area.height:
        size *= SHRINK
    return math.floor(size * 100) / 100


def ems(text: str) -> float:
    """Its width on one line."""
    effort.spend(len(text))
    return _ems(text)


def _ems(text: str) -> float:
    return sum(_width(letter[:LONGEST_GRAPHEME]) for letter in GRAPHEME.findall(text))


def shortened(text: str, most_ems: float) -> str:
    """It loses its middle, since names that begin alike end otherwise."""
    if ems(text) <= most_ems:
        return text
    letters = GRAPHEME.findall(text)
    # No more than these could fit, were they all of the narrowest.
    most = max(math.ceil(most_ems / _width(" ") / 2), 0) + 1
    start, end = letters[: len(letters) // 2][:most], letters[len(letters) // 2 :][-most:]
    while ems(short := "".join([*start, "…", *end])) > most_ems and (start or end):
        start, end = (start[:-1], end) if len(start) > len(end) else (start, end[1:])
    return short


def _lines(words: list[float], room: float) -> int:
    lines, used = 1, 0.0
    for word in words:
        if used and used + word > room + 0.001:
            lines, used = lines + 1, 0.0
        used += word
        while used > room + 0.001:
            # A word cut in two leaves up to a letter's width empty.
            lines, used = lines + 1, used - max(room - 1, 1)
        used += _width(" ")
    return lines


@lru_cache(maxsize=2048)
def _width(grapheme: str) -> float:
    """In ems, for the display font or a likely fallback."""
    letter = unicodedata.normalize("NFD", grapheme)[0]
    if PICTURE.search(grapheme):
        return 1.3
    if letter in "MW@%&…—œŒæÆ" or unicodedata.east_asian_width(letter) in "WF":
        return 1.02
    if letter in " \u00a0\u202fijlI.,:;!'’|":
        return 0.29
    if letter in "frt()":
        return 0.44
    if letter in "mw":
        return 0.84
    return 0.58 if letter.isascii() and not letter.isupper() else 0.74
