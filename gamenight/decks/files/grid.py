"""From sheets to the rows under the header."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from gamenight.decks import cells
from gamenight.decks.files.header import Header, HeaderSearch
from gamenight.decks.files.sheet import MAX_ROWS, Converted, Line, Sheet
from gamenight.decks.refusal import InvalidDeck
from gamenight.games.deck_format import LIST_SEPARATOR, Columns, Note, Row, excerpt, remark


class Grid:
    """The first sheet that has a header and cards, and the faults of its cells."""

    def __init__(self, sheets: Iterable[Sheet], columns: Columns) -> None:
        self.errors: list[Note] = []
        self.warnings: list[Note] = []
        self._lists = columns.lists
        found = _with_cards(sheets, columns)
        sheet, self._header = next(found)
        lines = list(islice(sheet.lines, MAX_ROWS + 1))
        if len(lines) > MAX_ROWS:
            said = "The file has more than {most:,} rows: too many cards."
            raise InvalidDeck.because("too_many_rows", said, most=MAX_ROWS)
        self._check_header()
        self.rows = [row for line in lines if (row := self._row(line))]
        if sheet.name:
            for other, _ in found:
                said = "Sheet “{unread}” has cards too, but only “{read}” was read."
                unread, read = excerpt(other.name or ""), excerpt(sheet.name)
                self.warnings.append(remark("unread_sheet", said, unread=unread, read=read).at())

    def _check_header(self) -> None:
        said = "The header has {found} {column} columns. Keep one."
        twice = [
            self._header.note(name, remark("column_twice", said, found=len(places), column=name))
            for name, places in self._header.places.items()
            if len(places) > 1 and name not in self._lists
        ]
        if twice:
            raise InvalidDeck(twice)

    def _row(self, line: Line) -> Row | None:
        if self._header.is_repeated_in(line):
            return None
        self._check_width(line)
        row = Row(line.number, {name: self._text(line, name) for name in self._header.places})
        return row if any(row.cells.values()) else None

    def _check_width(self, line: Line) -> None:
        headings = self._header.line.cells
        if len(line.cells) <= len(headings):
            return
        named = max(place for place, heading in enumerate(headings) if heading.strip()) + 1
        if any(map(str.strip, line.cells[named:])):
            advice = "Put double quotes around a text that holds a comma or a semicolon."
            said = f"This row has more cells than the header. {advice}"
            self.errors.append(remark("too_many_cells", said).at(line.number))

    def _text(self, line: Line, column: str) -> str:
        places = [place for place in self._header.places[column] if place < len(line.cells)]
        text = LIST_SEPARATOR.join(filter(None, (cells.tidy(line.cells[at]) for at in places)))
        faults = [line.faults[place] for place in places if place in line.faults]
        faults += cells.faults(text, column in self._lists)
        self.errors += (fault.at(line.number, column) for fault in faults)
        self.warnings += (doubt.at(line.number, column) for doubt in cells.doubts(text))
        if any(isinstance(line.cells[place], Converted) for place in places):
            advice = "If you typed something else, format the cell as text."
            said = "The spreadsheet stored this cell as “{text}”. " + advice
            converted = remark("converted", said, text=excerpt(text))
            self.warnings.append(converted.at(line.number, column))
        return text


def _with_cards(sheets: Iterable[Sheet], columns: Columns) -> Iterator[tuple[Sheet, Header]]:
    """Each sheet that has rows under a header. Raises if there is none."""
    search = HeaderSearch(columns)
    any_header = any_cards = False
    for sheet in sheets:
        if header := search.find(sheet.lines):
            any_header = True
            if first := next(sheet.lines, None):
                any_cards = True
                yield Sheet(chain([first], sheet.lines), sheet.name), header
    if not any_header:
        raise search.refusal()
    if not any_cards:
        raise InvalidDeck.because("no_cards", "The file has a header, but no cards under it.")
