"""The public log."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
from msgspec import UNSET, Struct, UnsetType

from gamenight.games.context import Team
from gamenight.games.registry import AnyOptions, AnyTurn
from gamenight.games.views import (
    ANY_EVENT,
    OVERRULING,
    Details,
    PlayerId,
    TableScore,
    TeamId,
    about,
    told,
)
from gamenight.sessions.views import Timestamp


class Event(Struct, frozen=True):
    """Something that happened. Its `type` tells which further fields it has."""

    seq: Annotated[int, about("From 1, without gaps.")]
    version: Annotated[int, about("The version of the view that first showed it.")]
    at: Timestamp
    turn: Annotated[int, about("When it happened, or the turn that is overruled. 0 in the lobby.")]
    type: Annotated[str, about("An open set. Each move and control has an event of its name.")]
    player: Annotated[
        PlayerId | None,
        about("Who acted, or whose seat it is about. Null for the host, narrator and server."),
    ]


# It is sent as it was stored, and documented by its type.
if TYPE_CHECKING:
    EncodedEvent = msgspec.Raw
else:
    EncodedEvent = Event


class Entrant(Struct, frozen=True):
    """A seat, as the log tells of it."""

    id: PlayerId
    name: str
    team: Annotated[TeamId | None, about("Null unless the game is played in teams.")]
    bot: Annotated[bool | UnsetType, about("Only for a bot.")] = UNSET
    left: Annotated[bool | UnsetType, about("Only for someone who has left.")] = UNSET


_LOBBY = "join leave update lock unlock"
_SCORING = f"turn_settled {OVERRULING} undo"


class SessionDetails(Details, frozen=True):
    game: Annotated[str | None, told("What is played.", "start", _LOBBY)] = None
    options: Annotated[AnyOptions | None, told("All those in force.", "start", _LOBBY)] = None
    players: Annotated[
        tuple[Entrant, ...] | None,
        told(
            "Every seat, in order. With `game`, `options` and `teams`, it also comes when a lobby "
            "is set up anew, with an erasure, and in a rematch's first event.",
            "start",
            _LOBBY,
        ),
    ] = None
    teams: Annotated[
        tuple[Team, ...] | None, told("Empty unless the game is played in teams.", "start", _LOBBY)
    ] = None
    name: Annotated[
        str | None, told("The player's, on joining or being renamed.", "join", "update leave")
    ] = None
    team: Annotated[
        TeamId | UnsetType | None,
        told("The player's, in an event that has one. Null if they have none.", "join", "update"),
    ] = UNSET
    team_name: Annotated[str | None, told("The name of `team`.", sometimes="join update")] = None
    bot: Annotated[bool | None, told("The player who joined is a bot.", sometimes="join")] = None
    reader: Annotated[
        PlayerId | None,
        told("Who reads the riddle, or `narrator`; who holds the totem.", "turn_opened"),
    ] = None
    record: Annotated[
        AnyTurn | UnsetType | None,
        told("As `board.last`. After `undo`, the turn that is now the last, or null.", _SCORING),
    ] = UNSET
    scores: Annotated[
        tuple[TableScore, ...] | None,
        told(
            "As in a night's overview. An event about a seat has them if it changed them.",
            f"start {_SCORING} finish",
            "join leave update",
        ),
    ] = None
    reopened: Annotated[
        bool | None, told("The game was over, and now goes on.", sometimes=f"{OVERRULING} undo")
    ] = None
    phase: Annotated[
        str | None,
        told("The phase that timed out, was skipped or opens.", "timeout skip turn_opened"),
    ] = None
    seconds: Annotated[int | None, told("The time added.", "extend")] = None
    pause_reason: Annotated[
        str | None, told("Why this event paused the game.", "pause", ANY_EVENT)
    ] = None
    outcome: Annotated[str | None, told("How the game ended.", "finish")] = None
    winners: Annotated[tuple[str, ...] | None, told("Ids of players, or of teams.", "finish")] = (
        None
    )
    session: Annotated[
        str | None, told("The new session's id, or through a watch id its watch id.", "rematch")
    ] = None


class Happening(Struct, frozen=True):
    """An event that has no place in the log yet."""

    type: str
    player: PlayerId | None = None
    details: tuple[Details | None, ...] = ()
    turn: int | None = None

    def adding(self, *details: Details | None) -> "Happening":
        return Happening(self.type, self.player, (*self.details, *details), self.turn)

    def logged(self, seq: int, version: int, at: str, turn: int) -> dict[str, Any]:
        event = Event(seq, version, at, self.turn or turn, self.type, self.player)
        fields: dict[str, Any] = msgspec.to_builtins(event)
        for details in self.details:
            if details is not None:
                fields.update(msgspec.to_builtins(details))
        return fields


def timestamp(milliseconds: int) -> str:
    seconds, fraction = divmod(milliseconds, 1000)
    return f"{_second(seconds)}.{fraction:03}Z"


@lru_cache(maxsize=1024)
def _second(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()[:19]
