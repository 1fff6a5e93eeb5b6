"""What the API shows of nights."""

from typing import Annotated

from msgspec import Struct

from gamenight.games.registry import AnyRecap
from gamenight.games.views import about
from gamenight.sessions.views import View


class Standing(Struct, frozen=True):
    """One guest's night. A point is a riddle won or a sentence understood."""

    name: str
    games: int
    wins: int
    points: Annotated[int, about("The informal game of Aficionado keeps none.")]


class NightView(Struct, frozen=True):
    """Many sessions, at once or in a row."""

    id: str
    watch_id: str
    name: str
    version: int
    tables: Annotated[tuple[View, ...], about("Spectator views, oldest first, finished or not.")]
    standings: Annotated[tuple[Standing, ...], about("By wins, and then by points.")]


class TableRecap(Struct, frozen=True):
    """The recap of one of a night's sessions."""

    session: str
    name: str | None
    recap: AnyRecap


class NightRecap(NightView, frozen=True):
    """A night, with the recap of each game that has started."""

    recaps: tuple[TableRecap, ...]
