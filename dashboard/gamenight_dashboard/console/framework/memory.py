"""What this browser keeps from one visit to the next, in its local storage."""

from typing import Literal

from msgspec import Struct

from gamenight_dashboard.bridge import Json

EveningKind = Literal["game", "night"]


class Played(Struct):
    """A game that has had its rematch."""

    id: str
    game: str


class Evening(Struct):
    """A night, or a game and its rematches, with the token that hosts it."""

    kind: EveningKind
    id: str
    token: str
    name: str = ""
    game: str = ""
    code: str = ""
    guests: list[str] = []
    earlier: list[Played] = []
    # Rematches that were deleted or expired, which the games before them still name.
    gone: list[str] = []
    refused: bool = False

    @property
    def path(self) -> str:
        return f"/nights/{self.id}" if self.kind == "night" else f"/sessions/{self.id}"


class OwnDeck(Struct):
    """An uploaded deck, with the first of its warnings."""

    id: str
    token: str
    game: str
    language: str
    name: str
    warnings: list[Json] = []
    warning_count: int = 0


class Memory(Struct):
    """`choices` holds, for each game, the fields of a create that were last chosen.

    `picks` holds half-made choices, such as a lobby's first reader.
    """

    language: str | None = None
    create_key: str | None = None
    evenings: list[Evening] = []
    decks: list[OwnDeck] = []
    choices: dict[str, Json] = {}
    picks: dict[str, str] = {}

    def evening(self, wanted: str | None) -> Evening | None:
        for evening in self.evenings:
            if wanted in (evening.id, *evening.gone, *(played.id for played in evening.earlier)):
                return evening
        return None

    def deck(self, wanted: str | None) -> OwnDeck | None:
        return next((deck for deck in self.decks if deck.id == wanted), None)
