"""What the API shows of a session."""

from enum import StrEnum
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from gamenight.games.registry import AnyBoard, AnyOptions, AnyYou
from gamenight.games.views import PlayerId, Result, TeamId, about

Timestamp = Annotated[str, Meta(extra_json_schema={"format": "date-time"})]


class Status(StrEnum):
    """Where a session stands."""

    LOBBY = "lobby"
    PLAYING = "playing"
    PAUSED = "paused"
    FINISHED = "finished"


class PlayerState(StrEnum):
    """A `waiting` player joined late, and comes in at the next round."""

    PLAYING = "playing"
    WAITING = "waiting"
    LEFT = "left"


class PlayerView(Struct, frozen=True):
    """A seat at the table."""

    id: PlayerId
    name: str
    seat: Annotated[int, about("From 1. The seat to the right is the next one.")]
    team: Annotated[TeamId | None, about("The id of one of `teams`, in a game played in teams.")]
    child: bool
    state: PlayerState
    actions: Annotated[tuple[str, ...], about("The moves that this player may send now.")]
    erased: Annotated[bool, about("The host erased them, and `name` is a neutral one.")] = False
    bot: Annotated[bool, about("The server plays this seat.")] = False


class TeamView(Struct, frozen=True):
    """A team, in a game played in teams."""

    id: TeamId
    name: str
    players: tuple[PlayerId, ...]


class PublicView(Struct, frozen=True):
    """The part of a view that is the same for every caller."""

    id: Annotated[str, about("Whoever knows it can watch and join.")]
    watch_id: Annotated[str, about("Stands for the id in every GET, and grants nothing else.")]
    code: Annotated[str | None, about("What guests type to join. Null through a watch id.")]
    name: str | None
    game: Annotated[str, about("An open set. It tells the type of `options`, `board` and `you`.")]
    language: Annotated[str, about("For its screens: its cards', unless another was asked for.")]
    deck: Annotated[str | None, about("Null through a watch id, and in a game with no cards.")]
    night: Annotated[str | None, about("The night that it is part of. Null through a watch id.")]
    rematch: Annotated[str | None, about("The session that follows this one.")]
    shared_controls: Annotated[bool, about("Every player may send every control.")]
    locked: Annotated[bool, about("New players are refused.")]
    max_players: Annotated[int, about("How many may be seated at once, with these options.")]
    status: Status
    phase: Annotated[str | None, about("An open set. Null in the lobby and once finished.")]
    version: Annotated[int, about("Rises with each change.")]
    turn: Annotated[int, about("0 in the lobby. Send it with a move, as its guard.")]
    wait: Annotated[int, about("Rises with each turn, phase and restart of a timer.")]
    deadline: Annotated[Timestamp | None, about("Null when no timer is running.")]
    now: Annotated[Timestamp, about("The server's time. Count down from this, not your own.")]
    pause_reason: Annotated[
        str | None, about("An open set: `host`, `too_few_players`, `idle`, `outage`.")
    ]
    remaining_seconds: Annotated[float | None, about("The time kept while paused.")]
    options: AnyOptions
    players: tuple[PlayerView, ...]
    teams: tuple[TeamView, ...]
    board: Annotated[AnyBoard | None, about("Null in the lobby. It stays once the game is over.")]
    result: Annotated[Result | None, about("Null until the game is over.")]
    controls: Annotated[tuple[str, ...], about("The controls that a host may send now.")]
    host_moves: Annotated[tuple[str, ...], about("The moves that a host may send now.")]
    start_refusal: Annotated[
        str | None, about("In a lobby that cannot start, the error code that `start` would get.")
    ]
    paused_by: Annotated[
        PlayerId | None, about("Who sent `pause`, with `shared_controls`. Null for the host.")
    ] = None
    other_games: Annotated[
        tuple[str, ...],
        about(
            "For a lobby or a rematch: the other games, printed or not as this one is, "
            "that can seat everyone here."
        ),
    ] = ()
    takes_bots: Annotated[bool, about("The game and its deck allow for bots.")] = False


class View(PublicView, frozen=True, kw_only=True):
    """A session, as one caller sees it. `you` is null for a spectator."""

    you: AnyYou | None


class OwnAnswer(Struct, frozen=True):
    """How one member of the audience did."""

    right: Annotated[bool | None, about("Null if they gave no answer.")]


class CrowdTally(Struct, frozen=True):
    """How the audience answered a turn."""

    turn: int
    answers: Annotated[int, about("How many members answered.")]
    right: int
    emotions: Annotated[dict[str, int] | None, about("In Affinity, how many named each.")]
    you: Annotated[OwnAnswer | UnsetType, about("Only for a member of the audience.")] = UNSET


class Room(Struct, frozen=True):
    """Who is round a table. It is no part of the session, and changes with no new `version`."""

    connected: Annotated[
        tuple[PlayerId, ...], about("The players who have a stream open, and the bots.")
    ]
    audience: Annotated[int, about("How many have joined the audience.")]
    last: Annotated[CrowdTally | None, about("Of the last settled turn. Null before the first.")]
