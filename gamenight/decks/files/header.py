"""Finding the row that names the columns."""

from collections.abc import Sequence
from itertools import chain

from msgspec import Struct

from gamenight.decks.files.sheet import MAX_COLUMNS, Line
from gamenight.decks.refusal import InvalidDeck
from gamenight.games.deck_format import Columns, Layout, Note, Remark, remark
from gamenight.games.spelling import letters
from gamenight.languages import languages

MAX_ROWS_ABOVE = 100
_MAX_HEADING = 100
_OLD_SPELLINGS = {
    letters(text) for code in ("en", "fr") for text in chain(*languages()[code].read.values())
}


class _Match(Struct, frozen=True):
    """What a heading names. The likeliest spelling has the lowest rank."""

    column: str
    rank: int
    is_old: bool


class Headings:
    """The ways of writing each column's name."""

    def __init__(self, columns: Columns, names: Sequence[str] | None = None) -> None:
        self._layouts = columns.layouts
        self._known = {
            spelling: _Match(name, rank, not rank or spelling in _OLD_SPELLINGS)
            for name in (_laid_out(columns) if names is None else names)
            for rank, spelling in enumerate(_ways_to_write(name, columns))
        }

    def places(self, cells: Sequence[str]) -> dict[str, list[int]]:
        """Where each column is named, in the likeliest of the spellings found."""
        named = {at: m for at, cell in enumerate(cells[:MAX_COLUMNS]) if (m := self._match(cell))}
        older = {at: match for at, match in named.items() if match.is_old}
        # In an English or French header, a `Seite` is its author's own, as it was to release 1.0.
        if any({*each.required} <= {m.column for m in older.values()} for each in self._layouts):
            named = older
        found: dict[str, dict[int, list[int]]] = {}
        for place, match in named.items():
            found.setdefault(match.column, {}).setdefault(match.rank, []).append(place)
        return {name: by_rank[min(by_rank)] for name, by_rank in found.items()}

    def meaning(self, cell: str) -> str | None:
        """The column that a cell names."""
        match = self._match(cell)
        return match.column if match else None

    def _match(self, cell: str) -> _Match | None:
        if not 0 < len(cell) <= _MAX_HEADING:
            return None
        # A heading may end in a remark, as in "Hint (optional)".
        return self._known.get(letters(cell)) or self._known.get(letters(cell.partition("(")[0]))


class Extras:
    """The columns that have spellings but are in no layout, and are read beside any.

    A file may have a column of that name for its author's own use, so nothing in one refuses it.
    """

    def __init__(self, columns: Columns) -> None:
        names = [name for name in columns.spellings if name not in _laid_out(columns)]
        self._headings = Headings(columns, names)

    def places(self, cells: Sequence[str]) -> dict[str, int]:
        """Where each is first named."""
        return {name: places[0] for name, places in self._headings.places(cells).items()}


def _ways_to_write(name: str, columns: Columns) -> list[str]:
    return [*dict.fromkeys(map(letters, (name, *columns.spellings.get(name, ()))))]


def _laid_out(columns: Columns) -> list[str]:
    return [name for layout in columns.layouts for name in (*layout.required, *layout.optional)]


class Header(Struct, frozen=True):
    """A row that names some of a layout's columns."""

    line: Line
    layout: Layout
    places: dict[str, list[int]]
    above: Sequence[Line] = ()

    @classmethod
    def of(
        cls, line: Line, layout: Layout, named: dict[str, list[int]], above: Sequence[Line] = ()
    ) -> "Header":
        wanted = (*layout.required, *layout.optional)
        return cls(line, layout, {name: named[name] for name in wanted if name in named}, above)

    @property
    def missing(self) -> list[str]:
        return [name for name in self.layout.required if name not in self.places]

    def again(self, line: Line, headings: Headings) -> "Header | None":
        """As when two files are joined, or the header's cells are merged with the row below."""
        if not self.line.number:
            return None
        if line.cells == self.line.cells:
            return self
        first, *others = self.layout.required
        cell = "".join(line.cells[self.places[first][0] :][:1])
        if not others or headings.meaning(cell) not in (first, *others, *self.layout.optional):
            return None
        header = Header.of(line, self.layout, headings.places(line.cells))
        return None if header.missing else header

    def note(self, column: str, said: Remark) -> Note:
        return said.at(self.line.number or None, column)


class HeaderSearch:
    """Looks through sheets for a header, and remembers the nearest miss."""

    def __init__(self, columns: Columns) -> None:
        self._layouts = columns.layouts
        self._headings = Headings(columns)
        self._nearest: Header | None = None

    def find(self, lines: Sequence[Line]) -> Header | None:
        """The first whole header."""
        for above, line in enumerate(lines):
            named = self._headings.places(line.cells)
            for layout in self._layouts:
                header = Header.of(line, layout, named, lines[:above])
                if not header.missing:
                    return header
                if len(header.places) > (len(self._nearest.places) if self._nearest else 1):
                    self._nearest = header
        return None

    def refusal(self) -> InvalidDeck:
        """Why no header was found."""
        if near := self._nearest:
            said = "The header has no {column} column."
            return InvalidDeck(
                [near.note(name, remark("no_column", said, column=name)) for name in near.missing]
            )
        wanted = "; or ".join(", ".join(layout.required) for layout in self._layouts)
        return InvalidDeck.because(
            "no_header",
            "No row names this game's columns. Above the cards, a deck needs: {columns}.",
            columns=wanted,
        )
