"""How a deck file is refused."""

from typing import Self

from gamenight.games.deck_format import Note, remark

KINDS = "Save the deck as CSV, TSV, XLSX, ODS or JSON."


class InvalidDeck(Exception):
    """A file that is not a playable deck, with every problem found in it."""

    def __init__(self, errors: list[Note]) -> None:
        super().__init__(errors)
        self.errors = errors

    def __str__(self) -> str:
        return "\n".join(map(str, self.errors))

    @classmethod
    def because(cls, code: str, template: str, /, **values: object) -> Self:
        """A refusal of the whole file, with a single cause."""
        return cls([remark(code, template, **values).at()])
