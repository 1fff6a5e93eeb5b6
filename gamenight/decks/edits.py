"""Editing a deck. Its cards become rows again, and go through the checks that a file does."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gamenight.decks import intake
from gamenight.decks.checks import check
from gamenight.decks.refusal import InvalidDeck
from gamenight.games.deck_format import Card, DeckFormat, Entry, Note, Origin, Row, remark

# By column, as a JSON file has a card.
Cells = Mapping[str, object]


class CardEdit(Struct, frozen=True):
    """The cards of `file` are added, as those of `add` are."""

    add: Sequence[Cells] = ()
    change: Mapping[str, Cells] = {}
    remove: Sequence[str] = ()
    file: bytes | None = None


class EditedCards(Struct, Generic[Card], frozen=True):
    cards: list[Card]
    warnings: list[Note]
    # For each card that was to be added, its id, or None if the deck had it already.
    added: list[str | None]


def apply(cards: Sequence[Any], edit: CardEdit, fmt: DeckFormat[Card]) -> EditedCards[Card]:
    """Raises InvalidDeck with every problem. A stranger's file comes only through `sandbox`."""
    removed, title = {*edit.remove}, fmt.columns.layouts[0].required[-1]
    kept = {
        card.id: Row(0, fmt.cells(card), origin=Origin(card.id, place, title))
        for place, card in enumerate((card for card in cards if card.id not in removed), 1)
    }
    errors: list[Note] = []
    warnings: list[Note] = []
    kept |= _changed(kept, edit.change, fmt, errors, warnings)
    with intake.telling_causes(warnings):
        if edit.file is None:
            new = _read(edit.add, fmt, errors, warnings)
        else:
            new = intake.rows(edit.file, fmt, errors, warnings)
        checked = check([*kept.values(), *new], fmt, errors, warnings)
    _require_room(cards, checked.cards, fmt)
    fresh: list[Any] = checked.cards[len(kept) :]
    ids = {fmt.identity(card): card.id for card in fresh}
    entries = (item for row in new for item in fmt.read_row(row) if isinstance(item, Entry))
    added = [(entry.row, ids.pop(fmt.identity(entry.card), None)) for entry in entries]
    by_row = {(row.sheet, row.number): card for row, card in added if card}
    noted = [_on_card(note, by_row) for note in checked.warnings]
    return EditedCards(checked.cards, noted, [card for _, card in added])


def _changed(
    kept: Mapping[str, Row],
    changes: Mapping[str, Cells],
    fmt: DeckFormat[Any],
    errors: list[Note],
    warnings: list[Note],
) -> dict[str, Row]:
    """A column that a change leaves out keeps its value."""
    gone = remark("no_such_card", "This card is not in the deck; it may have been removed.").at()
    errors += (replace(gone, card=card) for card in changes if card not in kept)
    ids = [card for card in changes if card in kept]
    faults: list[Note] = []
    doubts: list[Note] = []
    rows = _read([{**kept[card].cells, **changes[card]} for card in ids], fmt, faults, doubts)
    for found, notes in ((faults, errors), (doubts, warnings)):
        notes += (replace(n, row=None, card=ids[n.row - 1]) if n.row else n for n in found)
    return {
        card: replace(row, origin=kept[card].origin) for card, row in zip(ids, rows, strict=True)
    }


def _read(
    given: Sequence[Cells], fmt: DeckFormat[Any], errors: list[Note], warnings: list[Note]
) -> list[Row]:
    """As a JSON file, but that a missing column is an empty cell, and no row is passed over."""
    if not given:
        return []
    keys, layouts = {key for cells in given for key in cells}, fmt.columns.layouts
    layout = next((each for each in layouts if keys & {*each.required}), layouts[0])
    blank = dict.fromkeys(layout.required, "")
    file = msgspec.json.encode([{**blank, **cells} for cells in given])
    read = {row.number: row for row in intake.rows(file, fmt, errors, warnings)}
    empty = dict.fromkeys(layouts[0].required, "")
    return [read.get(number, Row(number, empty)) for number in range(1, len(given) + 1)]


def _on_card(note: Note, by_row: Mapping[tuple[str | None, int], str]) -> Note:
    card = by_row.get((note.values.get("sheet"), note.row or 0))
    return replace(note, card=card) if card else note


def _require_room(before: Sequence[Card], after: Sequence[Card], fmt: DeckFormat[Card]) -> None:
    """A deck stays small enough for its download to upload. One that is larger may shrink."""

    def size(cards: Sequence[Card]) -> int:
        # A cell also takes two quotes, a comma and at worst an apostrophe.
        cells = (cell for card in cards for cell in fmt.cells(card).values())
        return sum(len(cell.encode()) + cell.count('"') + 4 for cell in cells)

    if (grown := size(after)) > intake.MAX_FILE_BYTES and grown > size(before):
        said = "The deck would be larger than {most} MB."
        raise InvalidDeck.because("deck_too_large", said, most=intake.MAX_FILE_BYTES >> 20)
