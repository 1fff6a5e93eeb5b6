"""Rows of cells, whatever kind of file held them."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from gamenight.games.deck_format import Remark

# Leaves room for repeats and notes around the largest deck.
MAX_ROWS = 10_000
# Of the cells past these, a row keeps only the first that is filled, to be warned of.
MAX_COLUMNS = 256


class Converted(str):
    """A value that a spreadsheet stored without the way it was typed, such as a date."""


class Line(Struct, frozen=True):
    """A row that is not empty, numbered as a spreadsheet shows it."""

    number: int
    cells: Sequence[str]
    # Why a cell cannot be trusted, by position.
    faults: dict[int, Remark] = {}


class Sheet(Struct, frozen=True):
    """A place where the cards may be. Only a workbook's sheets have names."""

    lines: Iterator[Line]
    name: str | None = None
    hidden: bool = False
    # What its cells were cut at, if it is text.
    separator: str | None = None
