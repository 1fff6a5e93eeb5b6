"""The contract between a game's rules and everything else. Rules do no I/O and read no clock."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import Any, ClassVar, Generic, Protocol, TypeVar, cast

import msgspec
from msgspec import Struct

from gamenight.games.context import Context
from gamenight.games.deck_format import DeckFormat
from gamenight.games.refusals import NoBots, Refusal, WrongPhase
from gamenight.games.views import (
    Board,
    Details,
    Options,
    PlayerId,
    Recap,
    Result,
    TableScore,
    Turn,
    You,
)

State = TypeVar("State")
State_co = TypeVar("State_co", covariant=True)
GameOptions = TypeVar("GameOptions", bound=Options, contravariant=True)
CsvRow = Mapping[str, str | int]
Seen = Mapping[str, int]


class Action(Struct, frozen=True, tag_field="type"):
    """Something that a caller sends. Its tag is its public name."""

    @classmethod
    def name(cls) -> str:
        return str(cls.__struct_config__.tag)


class Move(Action, frozen=True, kw_only=True):
    """A player's action. `turn` guards it, unless it may be played in any turn."""

    any_turn: ClassVar[bool] = False
    turn: int | None = None


class Correction(Action, frozen=True, kw_only=True):
    """An overruling of the last turn, which `turn` may name."""

    # Those of the game's own refusals that it can meet.
    refusals: ClassVar[tuple[type[Refusal], ...]] = ()

    turn: int | None = None


class Awaited(Enum):
    PLAYERS = auto()
    REVEAL = auto()
    RESHUFFLE = auto()


class Wait(Struct, frozen=True):
    """What the table is waiting for, and for how long at most."""

    turn: int
    phase: str
    seconds: int | None
    awaited: Awaited = Awaited.PLAYERS
    can_skip: bool = True


class Opening(Struct, frozen=True):
    """Whose turn it is, and what else the log says as it opens."""

    reader: PlayerId
    details: Details | None = None


class WakeUp(Struct, frozen=True):
    """A move that the server will make, for a bot or a narrator, unless the game goes on first."""

    player: PlayerId
    move: Move
    # From when it first came up.
    seconds: float
    # It is made this long before the deadline at the latest, or halfway there if that is later.
    lead_seconds: float = 2
    # It gives up on people who have yet to act.
    impatient: bool = False


class CrowdAnswer(Struct, frozen=True):
    """What a member of the audience makes of a turn."""

    turn: int
    emotion: str | None = None
    text: str | None = None


class AnswerKey(Struct, frozen=True):
    """The mark of a right answer from the audience, and the marks that are counted one by one."""

    right: str = "right"
    counted: tuple[str, ...] = ()


class Step(Struct, Generic[State_co], frozen=True):
    """A new state, and what happened on the way to it."""

    state: State_co
    details: Details | None = None
    # The turn that this step settled or corrected.
    turn: Turn | None = None
    # The timer starts again, though the turn and the phase are the same.
    restart: bool = False
    # Everyone seems to have walked away.
    idle: bool = False


class Transcript(Struct, Generic[State_co], frozen=True):
    """All that is kept of a game: its state, its settled turns and its log."""

    state: State_co
    turns: Sequence[Any]
    events: Sequence[Mapping[str, Any]]


class Shapes(Struct, frozen=True):
    """The types that a game stores, accepts and shows."""

    options: type[Options]
    state: type[Struct]
    moves: tuple[type[Move], ...]
    correction: type[Correction]
    board: type[Board]
    you: type[You]
    turn: type[Turn]
    recap: type[Recap]
    details: type[Details]


class Game(Protocol[GameOptions, State]):
    """One game. The methods with a body are what most games want."""

    id: str
    # Its place in every list. A new game comes after the released ones, and so takes no name of
    # theirs in the OpenAPI document.
    rank: int = 100
    shapes: Shapes
    # None for a game that deals no cards.
    deck_format: DeckFormat[Any] | None = None
    # The headings of `row`.
    columns: tuple[str, ...]
    # The heading of one more column, which numbers the rows from 1. `turn` has gaps.
    counted: str = "count"
    # Whether the host may send moves too, as `player` None.
    host_plays: bool = False
    # Whether `undo` can take its moves back. It could not take back a secret that one had shown.
    can_undo: bool = False

    def options(self, choices: Mapping[str, Any]) -> Options:
        """The options in force, from choices that are each valid alone."""
        return msgspec.convert(choices, self.shapes.options)

    def seat_range(self, options: GameOptions) -> range: ...

    def in_teams(self, options: GameOptions) -> bool:
        return False

    def arrange(self, cards: Sequence[Any], /) -> object:
        """A deck, arranged for play. It comes back as `ctx.cards`."""
        return cards

    def check_deck(self, ctx: Context[GameOptions, Any]) -> None:
        """Refuse a table that the deck cannot serve."""
        return

    def oldest_format(self, state: State | None, ctx: Context[GameOptions, Any]) -> int:
        """Of the stored formats, the first whose release plays this game or lobby rightly."""
        return 1

    def start(self, first: PlayerId, seen: Seen, ctx: Context[GameOptions, Any]) -> Step[State]:
        """`seen` counts how often these players were `dealt` each card in earlier games."""

    def join(self, state: State, player: PlayerId, ctx: Context[GameOptions, Any]) -> Step[State]:
        return Step(state)

    def leave(self, state: State, player: PlayerId, ctx: Context[GameOptions, Any]) -> Step[State]:
        """Never called on a finished game, and called for every leaver when one is reopened."""

    def play(
        self, state: State, player: PlayerId | None, move: Move, ctx: Context[GameOptions, Any]
    ) -> Step[State]: ...

    def overrule(self, state: State, fix: Any, ctx: Context[GameOptions, Any]) -> Step[State]:
        """Correct the last turn. It may end the game, or reopen one that was over."""

    def time_out(self, state: State, ctx: Context[GameOptions, Any], skipped: bool) -> Step[State]:
        """End the current wait, which may be a reveal or a reshuffle. Be `idle` if nobody plays."""

    def resume(self, state: State, ctx: Context[GameOptions, Any]) -> Step[State]:
        return Step(state)

    def wait(self, state: State, options: GameOptions) -> Wait: ...

    def opening(self, state: State, ctx: Context[GameOptions, Any]) -> Opening | None:
        """Of the turn in play. There is none between turns, nor where a turn is nobody's."""
        return None

    def wake_ups(self, state: State, ctx: Context[GameOptions, Any]) -> Iterable[WakeUp]:
        """Of two that are due together, the first is made first."""
        return ()

    def unless_bots(self, cards: Any, /) -> Refusal | None:
        """Why no bot can play with these cards, as they are arranged."""
        return NoBots(f"There are no bots for {self.id}.")

    def awaited(self, state: State, ctx: Context[GameOptions, Any]) -> Iterable[PlayerId]:
        """The players without whom the game cannot go on."""
        return ()

    def mark(self, state: State, answer: CrowdAnswer, ctx: Context[GameOptions, Any]) -> str:
        """The one word that is kept of an answer from the audience. It is secret for now."""
        raise WrongPhase(f"The audience only watches {self.id}, and has nothing to answer.")

    def answer_key(self, turn: Any, options: GameOptions) -> AnswerKey:
        return AnswerKey()

    def result(self, state: Any) -> Result | None:
        """How the game ended, once it has. By default, the state has a field for it."""
        return cast("Result | None", state.result)

    def last(self, state: Any) -> Turn | None:
        """The turn that can be overruled. By default, the state has a field for it."""
        return cast("Turn | None", state.last)

    def is_waiting(self, state: State, player: PlayerId) -> bool:
        """Whether a late joiner has yet to be dealt in."""
        return False

    def actions(
        self, state: State, player: PlayerId | None, ctx: Context[GameOptions, Any]
    ) -> tuple[str, ...]:
        """Exactly the moves that `play` would accept."""

    def board(self, state: State, ctx: Context[GameOptions, Any]) -> Board: ...

    def secrets(self, state: State | None, you: You, ctx: Context[GameOptions, Any]) -> You:
        """`you`, with what that player alone may see. There is no state in the lobby."""
        return self.shapes.you(you.player, you.host, you.actions)

    def points(self, state: State) -> Mapping[PlayerId, int]:
        """Each player's points toward a night's standings."""

    def scores(self, state: State, ctx: Context[GameOptions, Any]) -> tuple[TableScore, ...]:
        """The game at a glance, for a night's overview."""
        points = self.points(state)
        return tuple(TableScore(s.id, s.name, points.get(s.id, 0), None, s.left) for s in ctx.seats)

    def dealt(self, state: State, cards: Any, /) -> Iterable[str]:
        """The cards that would be less fun in the next game, by names that hold in any deck."""
        return ()

    def erase(self, kept: Transcript[State], player: PlayerId, blank: str) -> Transcript[State]:
        """Put `blank` in place of each text that the player typed."""
        return kept

    def recap(self, turns: Sequence[Any], ctx: Context[GameOptions, Any]) -> Recap: ...

    def row(self, turn: Any, names: Mapping[str, str]) -> CsvRow:
        """A turn as a spreadsheet's row, with `names` for ids.

        For a spreadsheet in another language, `names` also has its words for our English ones.
        """


AnyGame = Game[Any, Any]
