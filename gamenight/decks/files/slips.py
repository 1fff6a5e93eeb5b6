"""Slips in a typed CSV file that leave it readable, with texts in the wrong cells."""

import re
from collections.abc import Container, Iterator
from itertools import pairwise

from gamenight.decks.files.delimited import SEPARATORS
from gamenight.decks.files.header import Header
from gamenight.decks.files.sheet import Line
from gamenight.decks.files.unread import quoted
from gamenight.games.deck_format import Remark, remark

_THOUSANDS = re.compile(r"\b\d{1,3},\d{3}\b")


def slips(line: Line, header: Header, separator: str, lists: Container[int]) -> Iterator[Remark]:
    """`lists` are the places of the cells that hold several texts."""
    needed = len(header.layout.required)
    if separator in ",;" and (text := _cut_text(line, header.line, separator, needed)):
        said = (
            "“{text}” was cut in two cells, which moves those after it. "
            "If it is one text, put double quotes around it."
        )
        yield remark("cut_text", said, text=text)
    for place, cell in enumerate(line.cells):
        if "\n" in cell and _swallows(line, place, separator, needed, place in lists):
            said = (
                "A quote opens in this row and closes on a later line, "
                "so “{text}” was read as part of its cell."
            )
            yield remark("swallowed_row", said, text=quoted(cell.partition("\n")[2]))
    if len(line.cells) == 1 and any(line.cells[0].count(s) >= needed - 1 for s in SEPARATORS):
        said = "“{text}” was read as one cell. Separate its cells as the header does."
        yield remark("other_separator", said, text=quoted(line.cells[0]))


def _cut_text(line: Line, header: Line, separator: str, needed: int) -> str | None:
    """A comma in a text has a space after it, or is in a number. Some files space every cell."""
    spaced = [cell.startswith(" ") for cell in line.cells[1:] if cell.strip()]
    stands_out = not all(spaced) or len(spaced) + 1 < needed
    tells = stands_out and not any(h.startswith(" ") for h in header.cells[1:])
    for before, after in pairwise(line.cells):
        if (tells and before.strip() and after.strip() and after.startswith(" ")) or (
            after[:3].isdigit() and _THOUSANDS.search(before[-4:] + separator + after[:4])
        ):
            return quoted(before[-20:] + separator + after)
    return None


def _swallows(line: Line, place: int, separator: str, needed: int, holds_list: bool) -> bool:
    """Whether a row of `needed` cells lies within the cell, or two rows meet in it."""
    first, *later = (text.count(separator) for text in line.cells[place].split("\n"))
    if max(later) + 1 >= needed:
        return True
    opening, closing = place + first + 1, later[-1] + len(line.cells) - place
    return not holds_list and first + later[-1] > 0 and min(opening, closing) >= needed
