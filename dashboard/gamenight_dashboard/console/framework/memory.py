"""What this browser keeps from one visit to the next, in its local storage."""

from typing import Literal, Self

from msgspec import Struct, field, to_builtins

from gamenight_dashboard.bridge import Json
from gamenight_dashboard.shown_table import ShownTable

EveningKind = Literal["game", "night"]


class Played(Struct):
    """A game that has had its rematch."""

    id: str
    game: str
    left: list[str] = []
    bots: list[str] = []

    @classmethod
    def of(cls, table: ShownTable) -> Self:
        return cls(table.id, table.view.game, sorted(table.left), sorted(table.bots))


class Plan(Struct):
    """The choices for a night's next round. `rules` has what was changed for each game."""

    game: str = ""
    table_size: int = 5
    seating: str = "mix"
    minutes: int | None = None
    rules: dict[str, Json] = {}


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
    # Each table's last `options` and `deck` for each game, by its code, which rematches keep.
    setups: dict[str, dict[str, Json]] = {}
    plan: Plan = field(default_factory=Plan)

    @property
    def path(self) -> str:
        return f"/nights/{self.id}" if self.kind == "night" else f"/sessions/{self.id}"

    def note_setup(self, table: ShownTable) -> None:
        setup = {"options": to_builtins(table.options), "deck": table.view.deck}
        self.setups.setdefault(table.view.code or "", {})[table.view.game] = setup


class OwnDeck(Struct):
    """An uploaded deck, with the first of its warnings. The editor's `shelf.js` writes it too."""

    id: str
    token: str
    game: str
    language: str
    name: str
    warnings: list[Json] = []
    warning_count: int = 0
    card_count: int = 0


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

    def vouched(self, body: Json) -> Json:
        """A request's body, with the token and today's language of an own deck that it picks."""
        own = self.deck(body.get("deck"))
        if not own:
            return body
        language = {"language": own.language} if "language" in body else {}
        return body | language | {"deck_token": own.token}

    def drop_picks(self, prefix: str) -> None:
        self.picks = {
            name: pick for name, pick in self.picks.items() if not name.startswith(prefix)
        }
