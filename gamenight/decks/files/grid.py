"""The rows under a sheet's header."""

import re
from itertools import islice

from msgspec.structs import replace

from gamenight.decks import cells
from gamenight.decks.files import formulas, unread
from gamenight.decks.files.header import Extras, Header, Headings
from gamenight.decks.files.sheet import MAX_ROWS, Converted, Line, Sheet
from gamenight.decks.files.slips import slips
from gamenight.decks.refusal import InvalidDeck
from gamenight.games.deck_format import LIST_SEPARATOR, Columns, Note, Row, excerpt, remark

# As under the header of a Markdown table.
_RULE = re.compile(r"(?:[\s:+]*+-){2,}+[\s:+]*+")


class Grid:
    """One sheet's rows, the faults of their cells, and what else the sheet holds."""

    def __init__(self, sheet: Sheet, header: Header, columns: Columns) -> None:
        self.name = sheet.name
        self.errors: list[Note] = []
        self.warnings: list[Note] = []
        self._separator = sheet.separator
        self._is_spreadsheet = bool(sheet.separator or sheet.name)
        self._lists = columns.lists
        self._headings = Headings(columns)
        self._extras = Extras(columns)
        self._unread = unread.UnreadColumns()
        self._strays: list[Note] = []
        lines = list(islice(sheet.lines, MAX_ROWS + 1))
        if len(lines) > MAX_ROWS:
            said = "The file has more than {most:,} rows: too many cards."
            raise InvalidDeck.because("too_many_rows", said, most=MAX_ROWS)
        self._read_under(header)
        self.rows = [row for line in lines if (row := self._row(line))]
        if sheet.name and not header.line.number:
            said = "This sheet has no header, so this first row was read as a card."
            self.warnings.append(remark("headerless_sheet", said).at(lines[0].number))
        self.warnings += unread.within_reason(unread.above_header(header.above))
        self.warnings += unread.within_reason(self._unread.warnings())
        self.warnings += unread.within_reason(self._strays)

    def name_its_sheet(self) -> None:
        """For a deck on several sheets, where a row's number is not enough."""
        name = excerpt(self.name or "")
        self.rows = [replace(row, sheet=name) for row in self.rows]
        self.errors = [error.on(name) for error in self.errors]
        self.warnings = [warning.on(name) for warning in self.warnings]

    def _read_under(self, header: Header) -> None:
        said = "The header has {found} {column} columns. Keep one."
        twice = [
            header.note(name, remark("column_twice", said, found=len(places), column=name))
            for name, places in header.places.items()
            if len(places) > 1 and name not in self._lists
        ]
        if twice:
            raise InvalidDeck(twice)
        self._header = header
        self._extra_places = self._extras.places(header.line.cells)
        self._read = {place for places in header.places.values() for place in places}
        self._read.update(self._extra_places.values())
        self._list_places = {at for name in self._lists for at in header.places.get(name, ())}

    def _row(self, line: Line) -> Row | None:
        if header := self._header.again(line, self._headings):
            self._read_under(header)
            return None
        if _RULE.fullmatch("".join(line.cells)):
            return None
        if not self._is_too_wide(line) and self._separator:
            found = slips(line, self._header, self._separator, self._list_places)
            self.warnings += (slip.at(line.number) for slip in found)
        self._note_unread(line)
        texts = {name: self._text(line, name) for name in self._header.places}
        extras = {
            name: unread.quoted(line.cells[place])
            for name, place in self._extra_places.items()
            if place < len(line.cells)
        }
        if any(texts.values()):
            return Row(line.number, texts | extras)
        if stray := next(filter(extras.get, extras), None):
            said = "“{text}” is in a row with no card, and was not read."
            self._strays.append(remark("no_card", said, text=extras[stray]).at(line.number, stray))
        return None

    def _is_too_wide(self, line: Line) -> bool:
        headings = self._header.line.cells
        if len(line.cells) <= len(headings):
            return False
        named = max(place for place, heading in enumerate(headings) if heading.strip()) + 1
        if too_wide := any(map(str.strip, line.cells[named:])):
            advice = "Put double quotes around a text that holds a comma or a semicolon."
            said = f"This row has more cells than the header. {advice}"
            self.errors.append(remark("too_many_cells", said).at(line.number))
        return too_wide

    def _note_unread(self, line: Line) -> None:
        headings = self._header.line.cells
        for place, (heading, cell) in enumerate(zip(headings, line.cells, strict=False)):
            if cell and place not in self._read and cells.tidy(cell):
                self._unread.add(heading, line.number, cell, place)

    def _text(self, line: Line, column: str) -> str:
        places = [place for place in self._header.places[column] if place < len(line.cells)]
        texts = [line.cells[place] for place in places]
        holds_list = column in self._lists
        typed = map(formulas.as_typed, texts) if self._is_spreadsheet else texts
        doubts = [doubt for text in texts for doubt in cells.wrapped(text)] if holds_list else []
        texts = [each for text in typed for each in (text.splitlines() if holds_list else [text])]
        text = LIST_SEPARATOR.join(filter(None, map(cells.tidy, texts)))
        faults = [line.faults[place] for place in places if place in line.faults]
        faults += cells.faults(text, holds_list)
        doubts += cells.doubts(text)
        if any(isinstance(line.cells[place], Converted) for place in places):
            advice = "If you typed something else, format the cell as text."
            said = "The spreadsheet stored this cell as “{text}”. " + advice
            doubts.append(remark("converted", said, text=excerpt(text)))
        self.errors += (fault.at(line.number, column) for fault in faults)
        self.warnings += (doubt.at(line.number, column) for doubt in doubts)
        return text
