"""A night as it is stored, and how many sessions it holds."""

from collections.abc import Sequence

from msgspec import Struct

from gamenight.games.refusals import Refusal
from gamenight.sessions.session import Link
from gamenight.sessions.table import Table
from gamenight.sessions.views import Status

MOST_UNFINISHED = 50
MOST_SESSIONS = 500


class NightFull(Refusal, code="night_full"):
    """The night has as many sessions as one can hold."""


class Night(Struct, frozen=True):
    link: Link
    name: str
    sessions: tuple[str, ...] = ()
    receipt: str | None = None


def require_room(tables: Sequence[Table]) -> None:
    if len(tables) >= MOST_SESSIONS:
        raise NightFull(f"A night holds {MOST_SESSIONS} sessions; open another night.")
    if sum(table.status is not Status.FINISHED for table in tables) >= MOST_UNFINISHED:
        raise NightFull(f"A night holds {MOST_UNFINISHED} unfinished sessions; end or delete one.")
