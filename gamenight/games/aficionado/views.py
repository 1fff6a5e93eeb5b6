"""Aficionado's options, and what it shows."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from gamenight.games.aficionado.cards import Side
from gamenight.games.views import (
    OVERRULING,
    Board,
    Details,
    Options,
    PlayerId,
    Recap,
    RevealSeconds,
    Seconds,
    TeamId,
    Turn,
    You,
    about,
    told,
)

Target = Annotated[int, Meta(ge=1, le=30)]
Timer = Annotated[Seconds | None, about("Null for no timer.")]
PartSeconds = Annotated[int, Meta(ge=0, le=60, description="Between the narrator's parts.")]

# Stands for a player's id as the `reader` of a narrated game.
NARRATOR = "narrator"
Reader = Annotated[PlayerId, about("A player's id, or `narrator`.")]
# The events that may rule on an answer with no word from the reader.
_RULINGS = "answer timeout skip"


class ScoreOptions(Options, frozen=True):
    """The options that do not depend on who deals the cards."""

    target: Annotated[Target | None, about("Points to win. Null keeps no score.")] = 7
    teams: Annotated[bool, about("Play in teams of two or three.")] = False


class AficionadoOptions(ScoreOptions, frozen=True, tag="aficionado"):
    """How a table plays Aficionado."""

    side: Annotated[Literal["a", "b", "random"], about("It serves the whole game.")] = "random"
    answers: Annotated[
        Literal["spoken", "typed"],
        about("The reader judges spoken answers, the server typed ones."),
    ] = "spoken"
    read_seconds: Timer = 90
    buzz_seconds: Timer = 60
    answer_seconds: Annotated[Seconds | None, about("Until it is set: 15, or 45 if typed.")] = 15
    reveal_seconds: Annotated[RevealSeconds | None, about("Null waits for `skip`.")] = 6
    narrator: Annotated[
        bool, about("The server reads, and everyone types at once, from one player up.")
    ] = False
    part_seconds: PartSeconds = 3


class Score(Struct, frozen=True):
    """The points of a player, or of a team in a team game."""

    id: str
    name: str
    points: int


class Attempt(Struct, frozen=True):
    """An answer that has been judged, or that never came."""

    player: PlayerId
    text: Annotated[str | None, about("Null unless it was typed.")]
    correct: bool
    buzzed: Annotated[bool, about("False if it was called out and awarded, or with a narrator.")]
    typed_by: Annotated[
        PlayerId | None, about("The teammate who typed it, if that was not `player`.")
    ] = None


class Winner(Struct, frozen=True):
    """Who found a riddle."""

    player: PlayerId
    team: TeamId | None


class Settled(Turn, frozen=True):
    """A riddle that was found, or given up."""

    reader: Reader
    winner: Winner | None


class AficionadoTurn(Settled, frozen=True, tag="aficionado"):
    """A riddle that was found, or given up."""

    parts: tuple[str, ...]
    solution: str
    attempts: tuple[Attempt, ...]


class Scoreboard(Board, frozen=True):
    """The board, without the cards."""

    reader: Reader
    scores: Annotated[tuple[Score, ...], about("In seat order. Empty in the informal game.")]


class AficionadoBoard(Scoreboard, frozen=True, tag="aficionado"):
    """What everyone sees of Aficionado."""

    side: Side
    cards_left: int
    parts: Annotated[tuple[str, ...], about("Those read so far.")]
    hints: tuple[str, ...]
    floor: Annotated[PlayerId | None, about("The player who buzzed.")]
    locked_out: Annotated[tuple[str, ...], about("Ids of players, or of teams in a team game.")]
    attempts: tuple[Attempt, ...]
    last: AficionadoTurn | None


class OfferedRiddle(Struct, frozen=True):
    """A riddle that the reader may choose."""

    id: str
    parts: tuple[str, ...]


class ChosenRiddle(OfferedRiddle, frozen=True):
    """The riddle being read."""

    solution: str
    also_accept: tuple[str, ...]
    hint: str | None


class AficionadoYou(You, frozen=True, tag="aficionado"):
    """The reader's secrets, or with a narrator a player's own. They are null for everyone else."""

    riddles: Annotated[tuple[OfferedRiddle, ...] | None, about("Not yet chosen on the card.")] = (
        None
    )
    riddle: ChosenRiddle | None = None
    near_miss: Annotated[
        str | None,
        about("The typed answer to rule on, in `judging`. With a narrator, your own last one."),
    ] = None
    tries_left: Annotated[
        int | None, about("With a narrator: how many more answers you, or your team, may send.")
    ] = None


class AficionadoDetails(Details, frozen=True):
    part: Annotated[int | None, told("Which part was read.", "read")] = None
    text: Annotated[
        str | None,
        told(
            "The part, the hint, or a typed answer once judged.", "read hint", f"judge {_RULINGS}"
        ),
    ] = None
    correct: Annotated[
        bool | None, told("Whether the answer was right.", "judge award", _RULINGS)
    ] = None
    answerer: Annotated[
        PlayerId | None,
        told("Whose answer was judged or awarded.", "judge award", f"{_RULINGS} {OVERRULING}"),
    ] = None
    parts: Annotated[
        tuple[str, ...] | None,
        told("The whole riddle, when the narrator's reading is skipped.", sometimes="skip"),
    ] = None


class AficionadoPlayerRecap(Struct, frozen=True):
    """One player's counts. An answer is its typist's, or may have been called out with no buzz."""

    id: PlayerId
    name: str
    points: int
    buzzes: Annotated[int, about("Those that ended in an answer or a timeout, in a settled turn.")]
    right_answers: int
    wrong_answers: int


class ScoresAtTurn(Struct, frozen=True):
    """The scores after a turn."""

    turn: int
    scores: tuple[Score, ...]


class ScoreRecap(Recap, frozen=True):
    """The part of a recap that needs no cards."""

    players: tuple[AficionadoPlayerRecap, ...]
    timeline: tuple[ScoresAtTurn, ...]


class AficionadoRecap(ScoreRecap, frozen=True, tag="aficionado"):
    """The story of an Aficionado game so far."""

    turns: tuple[AficionadoTurn, ...]
