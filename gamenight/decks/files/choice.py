"""Which of a file's sheets are read."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from msgspec.structs import replace

from gamenight.decks.checks import is_enough
from gamenight.decks.files import part_sheets, unread
from gamenight.decks.files.grid import Grid
from gamenight.decks.files.header import MAX_ROWS_ABOVE, Header, HeaderSearch
from gamenight.decks.files.sheet import Line, Sheet
from gamenight.decks.refusal import InvalidDeck
from gamenight.games.deck_format import Columns, DeckFormat, Note, excerpt, remark


def grids(sheets: Sequence[Sheet], fmt: DeckFormat[Any], warnings: list[Note]) -> list[Grid]:
    """As many sheets, in order, as it takes to make a deck. Warns of each other that is filled."""
    read: list[Grid] = []
    passed_over: list[Note] = []
    enough = False
    for sheet, top, header in _with_headers(sheets, fmt.columns):
        below = [line for line in top if header and line.number > header.line.number]
        if header and below and read and not enough:
            enough = sheet.hidden or is_enough([row for grid in read for row in grid.rows], fmt)
        if header and below and not enough:
            read.append(Grid(replace(sheet, lines=chain(below, sheet.lines)), header, fmt.columns))
        elif sheet.name and below:
            said = "Sheet “{unread}” has cards too, but only “{read}” was read."
            names = ", ".join(excerpt(grid.name or "") for grid in read)
            left = remark("unread_sheet", said, unread=excerpt(sheet.name), read=names)
            passed_over.append(left.at())
        elif sheet.name and top:
            said = "Sheet “{unread}” has no cards under a header, and was not read."
            passed_over.append(remark("cardless_sheet", said, unread=excerpt(sheet.name)).at())
    if not read:
        raise InvalidDeck.because("no_cards", "The file has a header, but no cards under it.")
    if len(read) > 1:
        for grid in read:
            grid.name_its_sheet()
    warnings += unread.within_reason(passed_over)
    return read


def _with_headers(
    sheets: Sequence[Sheet], columns: Columns
) -> Iterator[tuple[Sheet, list[Line], Header | None]]:
    """Each sheet, the first rows taken from it, and its header. Raises if none has one."""
    search = HeaderSearch(columns)
    tops, headers = [], []
    for sheet in sheets:
        tops.append(list(islice(sheet.lines, MAX_ROWS_ABOVE + 1)))
        headers.append(search.find(tops[-1][:MAX_ROWS_ABOVE]))
        if headers[-1] and not sheet.name:
            break
    if not any(headers) and sheets and sheets[0].name:
        headers = part_sheets.headers(sheets, tops, columns)
    if not any(headers):
        raise search.refusal()
    return zip(sheets, tops, headers, strict=False)
