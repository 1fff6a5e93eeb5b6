"""The one way in for a deck file. Give it a stranger's file only through `sandbox`."""

from gamenight.decks.checks import CheckedDeck, check
from gamenight.decks.files import kinds
from gamenight.decks.files.grid import Grid
from gamenight.decks.refusal import InvalidDeck
from gamenight.games.deck_format import Card, DeckFormat, Note

MAX_FILE_BYTES = 2 * 1024 * 1024


def read_deck(data: bytes, fmt: DeckFormat[Card]) -> CheckedDeck[Card]:
    """Read a file of any supported kind, or raise InvalidDeck with every problem in it."""
    check_size(data)
    warnings: list[Note] = []
    grid = Grid(kinds.sheets(data, fmt.columns, warnings), fmt.columns)
    return check(grid.rows, fmt, grid.errors, warnings + grid.warnings)


def check_size(data: bytes) -> None:
    """Refuse a file that is past the limit."""
    if len(data) > MAX_FILE_BYTES:
        raise InvalidDeck.because(
            "too_large", "The file is larger than {most} MB.", most=MAX_FILE_BYTES >> 20
        )
