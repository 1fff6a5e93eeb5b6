"""The one way in for a deck file. Give it a stranger's file only through `sandbox`."""

from collections.abc import Iterator
from contextlib import contextmanager

from gamenight.decks.checks import CheckedDeck, check
from gamenight.decks.files import choice, kinds
from gamenight.decks.refusal import InvalidDeck
from gamenight.games.deck_format import Card, DeckFormat, Note, Row

MAX_FILE_BYTES = 2 * 1024 * 1024

# Warnings that a refusal tells too, since they may be the reason for it.
_LIKELY_CAUSES = {"guessed_encoding", "unread_sheet", "unworked_formula", "swallowed_row"}


def read_deck(data: bytes, fmt: DeckFormat[Card]) -> CheckedDeck[Card]:
    """Read a file of any supported kind, or raise InvalidDeck with every problem in it."""
    errors: list[Note] = []
    warnings: list[Note] = []
    with telling_causes(warnings):
        return check(rows(data, fmt, errors, warnings), fmt, errors, warnings)


def rows(data: bytes, fmt: DeckFormat[Card], errors: list[Note], warnings: list[Note]) -> list[Row]:
    """A file's rows. What is amiss in its cells is added to `errors` and `warnings`."""
    check_size(data)
    grids = choice.grids(kinds.sheets(data, fmt.columns, warnings), fmt, warnings)
    errors += (error for grid in grids for error in grid.errors)
    warnings += (warning for grid in grids for warning in grid.warnings)
    return [row for grid in grids for row in grid.rows]


@contextmanager
def telling_causes(warnings: list[Note]) -> Iterator[None]:
    try:
        yield
    except InvalidDeck as refusal:
        refusal.errors[:0] = (note for note in warnings if note.code in _LIKELY_CAUSES)
        raise


def check_size(data: bytes) -> None:
    """Refuse a file that is past the limit."""
    if len(data) > MAX_FILE_BYTES:
        raise InvalidDeck.because(
            "too_large", "The file is larger than {most} MB.", most=MAX_FILE_BYTES >> 20
        )
