"""Warnings that name what was filled in, and not read."""

from collections.abc import Iterable, Iterator
from itertools import islice

from gamenight.decks.cells import tidy
from gamenight.decks.files.sheet import Line
from gamenight.games.deck_format import Note, excerpt, listed, remark

MOST_TOLD = 50


class UnreadColumns:
    """Gathers the cells of the columns, or the JSON keys, that a deck has no use for."""

    def __init__(self) -> None:
        self._cells: dict[tuple[int, str], list[tuple[int, str]]] = {}

    def add(self, heading: str, row: int, text: str, place: int = 0) -> None:
        self._cells.setdefault((place, heading), []).append((row, text))

    def warnings(self) -> Iterator[Note]:
        for (_, heading), cells in self._cells.items():
            (row, text), rows = cells[0], listed(row for row, _ in cells)
            if name := quoted(heading):
                said = "Column “{heading}” was not read. If needed, use the template's heading."
                yield remark("unread_column", said, heading=name).at(row)
            else:
                said = "“{text}” is in a column with no heading, which was not read. Rows: {rows}."
                yield remark("no_heading", said, text=quoted(text), rows=rows).at(row)


def above_header(lines: Iterable[Line]) -> Iterator[Note]:
    for line in lines:
        if text := quoted(" ".join(line.cells)):
            said = "“{text}” is above the header, and was not read."
            yield remark("above_header", said, text=text).at(line.number)


def quoted(cell: str) -> str:
    """Any cell, fit for a message. One that is not read has been through no check."""
    return excerpt("".join(filter(str.isprintable, tidy(cell[:1000]))))


def within_reason(warnings: Iterable[Note]) -> list[Note]:
    """The first of these warnings, and a count of the rest."""
    rest = iter(warnings)
    told = list(islice(rest, MOST_TOLD))
    if count := sum(1 for _ in rest):
        said = "More was left unread, in {found} other places."
        told.append(remark("more_unread", said, found=count).at())
    return told
