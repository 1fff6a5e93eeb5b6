"""What the API shows of nights."""

from typing import Annotated

from msgspec import Struct

from gamenight.games.registry import AnyRecap
from gamenight.games.views import Result, TableScore, about
from gamenight.sessions.views import Status, Timestamp, View

GuestId = str

Code = Annotated[str | None, about("Six letters. Null through a watch id.")]
Label = Annotated[str, about("The name, with a number after it for a second guest who has it.")]
Now = Annotated[Timestamp, about("The server's time. Count down from this, not your own.")]
Finished = Annotated[bool, about("There are no more rounds, and the podium shows.")]
Seated = Annotated[
    str | None,
    about("The session that they sit at. One of the current round stays once it has finished."),
]


class Standing(Struct, frozen=True):
    """One guest's results. A point is a riddle won or a sentence understood."""

    name: str
    games: int
    wins: int
    points: Annotated[int, about("The informal game of Aficionado keeps none.")]
    guest: GuestId = ""
    rank: Annotated[int, about("From 1, by wins and then by points. Ties share one.")] = 0
    label: Label = ""


Standings = Annotated[tuple[Standing, ...], about("Of the guests who have played, best first.")]
League = Annotated[
    tuple[Standing, ...] | None,
    about("The totals of the nights that this one `follows`, plus its own; else null."),
]


class RoundView(Struct, frozen=True):
    """The tables at which everyone was last seated."""

    number: int
    game: str
    status: Annotated[str, about("An open set: `seated`, `playing`, `over`.")]
    deadline: Annotated[Timestamp | None, about("Null unless the clock runs. It ends no game.")]
    remaining_seconds: Annotated[float | None, about("On a clock that has yet to run, or paused.")]


class GuestRow(Struct, frozen=True):
    """One person, for a whole night."""

    id: GuestId
    name: str
    label: Label
    resting: Annotated[bool, about("They are left out of new rounds.")]
    claimed: Annotated[bool, about("They have a token of their own, which plays their seats.")]
    table: Seated


class TableRow(Struct, frozen=True):
    """One of a night's sessions, in brief."""

    id: str
    code: str | None
    name: str | None
    game: str
    status: Status
    locked: bool
    round: Annotated[int | None, about("Null for a table that was added by hand.")]
    rematch: Annotated[str | None, about("The session that follows this one.")]
    guests: Annotated[tuple[GuestId, ...], about("Who sits there now, in the seats' order.")]
    scores: Annotated[tuple[TableScore, ...], about("Empty in the lobby.")]
    result: Annotated[Result | None, about("As in the session's view.")]
    winners: Annotated[tuple[GuestId, ...], about("Whom the standings give a win for it.")]
    pause_reason: Annotated[str | None, about("As in the session's view.")]
    start_refusal: Annotated[str | None, about("As in the session's view.")]


class Overview(Struct, frozen=True):
    """A night as it is now. It does not grow with the games played."""

    id: str
    watch_id: str
    code: Code
    name: str
    language: str
    version: Annotated[int, about("Rises with each change to the overview.")]
    now: Now
    locked: Annotated[bool, about("Only the host adds guests.")]
    finished: Finished
    announcement: str | None
    controls: Annotated[tuple[str, ...], about("The controls that the host may send now.")]
    round: RoundView | None
    guests: Annotated[tuple[GuestRow, ...], about("In the order of their coming.")]
    tables: Annotated[
        tuple[TableRow, ...],
        about(
            "The current round's, any other that is unfinished, and the last five others to "
            "finish. They are in the order of their making, with a rematch after its game."
        ),
    ]
    standings: Standings
    league: League


class GuestView(Struct, frozen=True):
    """All that one guest needs of a night."""

    id: GuestId
    name: str
    label: Label
    resting: bool
    table: Seated
    table_name: str | None
    round: RoundView | None
    announcement: str | None
    finished: Finished
    standing: Annotated[Standing | None, about("Null until a game of theirs has started.")]
    league_standing: Standing | None
    night_name: str
    language: Annotated[str, about("The night's.")]
    version: Annotated[int, about("The overview's.")]
    now: Now


class NightView(Struct, frozen=True):
    """A night, with the whole of every session. To follow one, take its overview."""

    id: str
    watch_id: str
    name: str
    version: int
    tables: Annotated[tuple[View, ...], about("Spectator views, oldest first, finished or not.")]
    standings: Standings
    code: Code = None
    language: str = "en"
    league: League = None


class TableRecap(Struct, frozen=True):
    """The recap of one of a night's sessions."""

    session: str
    name: str | None
    recap: AnyRecap
    round: Annotated[int | None, about("Null for a table that was added by hand.")] = None


class NightRecap(NightView, frozen=True, kw_only=True):
    """A night, with the recap of each game that has started."""

    recaps: tuple[TableRecap, ...]


class HeldTable(Struct, frozen=True):
    """A game that is waiting for players whose phones are away."""

    table: str
    names: Annotated[tuple[str, ...], about("Theirs, at that table.")]


class HeldTables(Struct, frozen=True):
    """The night's games that are waiting for a player who has no stream open."""

    items: list[HeldTable]
