"""A table as the overview shows it, and which changes to a table concern its night."""

from msgspec import Struct
from msgspec.structs import replace

from gamenight.nights.scorecards import NOTED, Scorecard
from gamenight.nights.views import TableRow
from gamenight.sessions import host
from gamenight.sessions.progress import Change
from gamenight.sessions.table import Table
from gamenight.sessions.views import Status


class Summary(Struct, frozen=True):
    row: TableRow
    # Its own, and its rematch's.
    watch_ids: tuple[str, str | None]
    can_resume: bool
    # Its scorecard's `place` and `made`.
    order: tuple[int, int]
    ended: int

    @property
    def under_way(self) -> bool:
        return self.row.status in (Status.PLAYING, Status.PAUSED)

    @property
    def unfinished(self) -> bool:
        return self.row.status is not Status.FINISHED

    def shown(self, watching: bool) -> TableRow:
        watch_id, rematch = self.watch_ids
        return replace(self.row, id=watch_id, code=None, rematch=rematch) if watching else self.row


def summary(table: Table, card: Scorecard) -> Summary:
    session = table.session
    row = replace(
        _row(table),
        guests=tuple(dict.fromkeys(card.stays[player].guest for player in table.ctx.people)),
        winners=tuple(guest for guest, tally in card.tallies.items() if tally.wins),
    )
    watch_ids = session.link.watch_id, session.rematch.watch_id if session.rematch else None
    can_resume = table.status is Status.PAUSED and not table.too_few
    return Summary(row, watch_ids, can_resume, (card.place, card.made), card.ended)


def concerns_night(before: Table, change: Change) -> bool:
    """Most moves do not, and are made with no look at the night."""
    return any(event["type"] in NOTED for event in change.events) or (
        _glance(before) != _glance(change.table)
    )


def _glance(table: Table) -> object:
    points = None if table.status is Status.LOBBY else table.game.points(table.session.state)
    return _row(table), points, table.session.players


def _row(table: Table) -> TableRow:
    session = table.session
    return TableRow(
        id=session.link.id,
        code=session.code,
        name=session.name,
        game=session.game,
        status=table.status,
        locked=session.locked,
        round=session.round,
        rematch=session.rematch.id if session.rematch else None,
        guests=(),
        scores=() if table.status is Status.LOBBY else table.game.scores(session.state, table.ctx),
        result=table.result,
        winners=(),
        pause_reason=session.clock.pause,
        start_refusal=host.start_refusal(table),
    )
