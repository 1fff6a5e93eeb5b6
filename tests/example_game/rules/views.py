"""What Top Dog shows. Nothing is secret."""

from typing import Annotated

from msgspec import Meta

from gamenight.games.views import (
    Board,
    Details,
    Options,
    PlayerId,
    Recap,
    Seconds,
    Turn,
    You,
    about,
    told,
)

ID = "top-dog"

Votes = Annotated[dict[PlayerId, PlayerId], about("Whom each voter chose.")]
Bones = Annotated[dict[PlayerId, int], about("Each player's points.")]


class TopDogOptions(Options, frozen=True, tag=ID):
    """How a table plays Top Dog."""

    bones: Annotated[int, Meta(ge=1, le=20), about("Points to win.")] = 3
    vote_seconds: Annotated[Seconds | None, about("Null for no timer.")] = 30


class TopDogTurn(Turn, frozen=True, tag=ID):
    """A vote that was counted."""

    votes: Votes
    winner: Annotated[PlayerId | None, about("Null after a tie.")]


class TopDogBoard(Board, frozen=True, tag=ID):
    """The score of Top Dog, and the votes so far."""

    bones: Bones
    votes: Votes
    last: TopDogTurn | None


class TopDogYou(You, frozen=True, tag=ID):
    """The caller, at Top Dog."""


class TopDogRecap(Recap, frozen=True, tag=ID):
    """The story of Top Dog so far."""

    turns: tuple[TopDogTurn, ...]


class TopDogDetails(Details, frozen=True):
    candidate: Annotated[PlayerId | None, told("Who was voted for.", "vote")] = None
