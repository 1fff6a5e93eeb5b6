"""The public log."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import Annotated, Any

import msgspec
from msgspec import Struct

from gamenight.games.views import Details, PlayerId, about
from gamenight.sessions.views import Timestamp


class Event(Struct, frozen=True):
    """Something that happened. Further fields are present where they apply."""

    seq: Annotated[int, about("From 1, without gaps.")]
    version: Annotated[int, about("The version of the view that first showed it.")]
    at: Timestamp
    turn: int
    type: Annotated[
        str,
        about(
            "An open set: the name of a move or a control, or `join`, `leave`, `update`, "
            "`timeout`, `reshuffle`, `turn_settled`, `finish`."
        ),
    ]
    player: Annotated[PlayerId | None, about("Who acted, joined or left. Null for a narrator.")]


class SessionDetails(Details, frozen=True):
    name: Annotated[str | None, about("The player's name, on joining or being renamed.")] = None
    bot: Annotated[bool | None, about("The player who joined is a bot.")] = None
    phase: Annotated[str | None, about("The phase that timed out or was skipped.")] = None
    seconds: Annotated[int | None, about("The time added.")] = None
    pause_reason: Annotated[str | None, about("Why this event paused the game.")] = None
    outcome: Annotated[str | None, about("How the game ended.")] = None
    winners: Annotated[tuple[str, ...] | None, about("Ids of players, or of teams.")] = None


class Happening(Struct, frozen=True):
    """An event that has no place in the log yet."""

    type: str
    player: PlayerId | None = None
    details: tuple[Details | None, ...] = ()
    turn: int | None = None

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
