"""Cells merged down several rows, which a workbook stores in the first of them alone."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import iterparse

from msgspec import Struct

from gamenight.decks.files.sheet import Line

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_SPANS_ROWS = re.compile(rb"""number-rows-spanned=["'](?!1["'])""")


class Merge(Struct, frozen=True):
    """Column A is 0, and rows count as a spreadsheet shows them."""

    column: int
    first: int
    last: int


def filled(lines: Iterable[Line], merges: Iterable[Merge], left: int) -> Iterator[Line]:
    """The lines, which start at column `left`, each with the merged cells that run through it."""
    starting: defaultdict[int, list[Merge]] = defaultdict(list)
    for merge in merges:
        starting[merge.first].append(merge)
    running: dict[int, tuple[int, str]] = {}
    for line in lines:
        cells = list(line.cells)
        for place, (last, text) in running.items():
            if line.number <= last:
                cells[place] = text
        for merge in starting.get(line.number, ()):
            if 0 <= (place := merge.column - left) < len(cells):
                running[place] = merge.last, cells[place]
        yield Line(line.number, cells)


def in_ods(content: bytes) -> dict[str, list[Merge]]:
    """By sheet. calamine tells these only for XLSX."""
    if not _SPANS_ROWS.search(content):
        return {}
    by_sheet: dict[str, list[Merge]] = {}
    merges: list[Merge] = []
    number = 1
    for _, element in iterparse(io.BytesIO(content)):
        if element.tag == f"{_TABLE}table-row":
            column = 0
            for cell in element:
                if (rows := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                    merges.append(Merge(column, number, number + rows - 1))
                column += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            number += int(element.get(f"{_TABLE}number-rows-repeated", 1))
            element.clear()
        elif element.tag == f"{_TABLE}table":
            by_sheet[element.get(f"{_TABLE}name", "")] = merges
            merges, number = [], 1
    return by_sheet
