"""What a game tells the deck reader: its columns, how a row becomes cards, and its checks."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Generic, Protocol, TypeVar

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from gamenight.games.spelling import letters
from gamenight.games.views import about
from gamenight.languages import spellings

Card = TypeVar("Card")

LIST_SEPARATOR = "|"
MAX_QUOTED = 40
MAX_LISTED = 12


def meanings(names: Iterable[str]) -> dict[str, str]:
    """Each of these values, by the `letters` of every way that a file may write it."""
    written = spellings(names).items()
    return {letters(text): name for name, others in written for text in (name, *others)}


YES_OR_NO = meanings(["yes", "no"])


class Remark(Struct, frozen=True):
    """What is amiss in a deck file. A screen translates it from its `code` and `values`."""

    code: str
    message: str
    values: dict[str, str]

    def at(self, row: int | None = None, column: str | None = None) -> "Note":
        return Note(row, column, self.message, self.code, self.values)


def remark(code: str, template: str, /, **values: object) -> Remark:
    return Remark(code, template.format(**values), {name: str(v) for name, v in values.items()})


class Note(Struct, frozen=True):
    """An error or a warning about a deck."""

    row: Annotated[int | None, about("As a spreadsheet shows it; in an edit, the place in `add`.")]
    column: str | None
    message: Annotated[str, about("In English.")]
    code: Annotated[str, about("An open set. It names the message, for translating it.")]
    values: Annotated[dict[str, str], about("The texts and numbers in the message, by name.")]
    card: Annotated[str | UnsetType, about("In an edit, the card's id, if it has one.")] = UNSET

    def on(self, sheet: str | None) -> "Note":
        """The note, for a deck that is on several sheets."""
        if sheet is None:
            return self
        message = f"Sheet “{sheet}”: {self.message}"
        return replace(self, message=message, values=self.values | {"sheet": sheet})

    def __str__(self) -> str:
        where = f"row {self.row}" if self.row else self.card and f"card {self.card}"
        place = ", ".join(filter(None, [where or None, self.column]))
        return f"{place}: {self.message}" if place else self.message


class Layout(Struct, frozen=True):
    """A set of columns that can hold a deck."""

    required: tuple[str, ...]
    optional: tuple[str, ...] = ()


class Columns(Struct, frozen=True):
    """The columns of a game's deck files."""

    layouts: tuple[Layout, ...]
    # Each column's other headers, the likeliest first. Case, accents and spacing do not count.
    # One that is in no layout is an extra: it is read beside any, and never gets a file refused.
    spellings: Mapping[str, tuple[str, ...]]
    # Columns whose cells hold several texts.
    lists: frozenset[str] = frozenset()
    # Fields of a printed card that gather several columns.
    groups: Mapping[str, tuple[str, ...]] = {}
    # Columns that make a deck between them, and may each have a sheet.
    separable: tuple[str, ...] = ()


class Origin(Struct, frozen=True):
    """The stored card that a row stands for, in an edit."""

    id: str
    # In the deck as the edit leaves it, from 1.
    place: int
    # The column that tells the card best.
    title: str


class Row(Struct, frozen=True):
    """One row's tidied texts, for each column that the file has."""

    number: int
    cells: Mapping[str, str]
    # Only if the deck is on several.
    sheet: str | None = None
    # With one, `number` is 0 unless the edit changes the card.
    origin: Origin | None = None

    @property
    def name(self) -> str:
        """As a note on another row refers to it."""
        if self.origin:
            return f"{self.origin.place} (“{excerpt(self[self.origin.title])}”)"
        return f"{self.number} ({self.sheet})" if self.sheet else str(self.number)

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def note(self, column: str | None, said: Remark) -> Note:
        if self.origin:
            return replace(said.at(None, column), card=self.origin.id)
        return said.at(self.number, column).on(self.sheet)

    def gaps(self, columns: Iterable[str]) -> list[Note]:
        """An error for each of these columns that is empty here."""
        return [
            self.note(name, remark("empty_cell", "This row has no {column}.", column=name))
            for name in columns
            if not self[name]
        ]


class Entry(Struct, Generic[Card], frozen=True):
    """A card, and where the file has it. The reader gives the card its id."""

    card: Card
    row: Row
    column: str | None = None

    def note(self, said: Remark) -> Note:
        return self.row.note(self.column, said)


class DeckFormat(Protocol[Card]):
    """One game's deck files. A card is a Struct with an `id`."""

    @property
    def card_type(self) -> type[Card]: ...

    @property
    def columns(self) -> Columns: ...

    def read_row(self, row: Row) -> Iterator[Entry[Card] | Note]:
        """The row's cards, and every error in it."""

    def cells(self, card: Card) -> dict[str, str]:
        """The row that reads as this card. Every card has the same columns."""

    def identity(self, card: Card) -> Hashable:
        """What two cards share when one repeats the other."""

    def shortages(self, entries: Sequence[Entry[Card]]) -> Iterator[Note]:
        """Errors for a deck that is too small to play."""

    def review(self, entries: Sequence[Entry[Card]]) -> Iterator[Note]:
        """Warnings on matters of taste."""

    def counts(self, cards: Sequence[Card]) -> dict[str, int]:
        """How many cards there are of each kind."""


def split_list(cell: str) -> tuple[str, ...]:
    """The texts in a cell that holds several."""
    return tuple(filter(None, map(str.strip, cell.split(LIST_SEPARATOR))))


def excerpt(text: str) -> str:
    """A cell's text, short enough for a message."""
    return f"{text[:MAX_QUOTED]}…" if len(text) > MAX_QUOTED else text


def listed(rows: Iterable[object]) -> str:
    """Some rows' numbers, few enough for a message."""
    names = list(map(str, rows))
    return ", ".join(names[:MAX_LISTED]) + (f"… {names[-1]}" if len(names) > MAX_LISTED else "")
