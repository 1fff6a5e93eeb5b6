"""What every game shows. Each game extends these, with its id as the `game` tag."""

from typing import Annotated

from msgspec import Meta, Struct

PlayerId = str
TeamId = str
Seconds = Annotated[int, Meta(ge=1, le=3600)]
RevealSeconds = Annotated[int, Meta(ge=0, le=60)]

# For `told`: every type of event, and that of the game's correction.
ANY_EVENT = "*"
OVERRULING = "overruling"


def about(text: str) -> Meta:
    """A field's description in the OpenAPI document."""
    return Meta(description=text)


def told(text: str, always: str = "", sometimes: str = "") -> Meta:
    """As `about`, for a field of `Details`, with the types of event that have it."""
    return Meta(description=text, extra={"always": always.split(), "sometimes": sometimes.split()})


class Options(Struct, frozen=True, tag_field="game"):
    """How a table plays a game."""


class Board(Struct, frozen=True, tag_field="game"):
    """What everyone sees of a game."""


class You(Struct, frozen=True, tag_field="game"):
    """What the caller alone sees."""

    player: Annotated[PlayerId | None, about("The caller's seat; null for the host.")]
    host: bool
    actions: Annotated[
        tuple[str, ...], about("Exactly the moves and controls that the caller may send now.")
    ]


class Turn(Struct, frozen=True, tag_field="game"):
    """A turn that was scored or failed."""

    turn: int


class Recap(Struct, frozen=True, tag_field="game"):
    """The story of a game so far."""


class Details(Struct, frozen=True, omit_defaults=True):
    """Further fields of an event, each `told`. They are public, so they hold no secret."""


class Result(Struct, frozen=True):
    """How a game ended."""

    outcome: Annotated[
        str, about("An open set: `victory`, `draw`, `defeat`, `won`, `exhausted`, `stopped`.")
    ]
    winners: Annotated[tuple[str, ...], about("Ids of players, or of teams. May be empty.")]


class TableScore(Struct, frozen=True):
    """How one side of a game stands."""

    id: Annotated[str, about("A player's or a team's, or a track's: `harmony`, `discord`.")]
    name: str
    points: int
    goal: Annotated[int | None, about("The points that end the game.")]
    left: Annotated[bool, about("The player has left, or all of the team.")] = False
    members: Annotated[tuple[str, ...], about("The names of a team's players.")] = ()
