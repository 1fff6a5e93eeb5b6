"""What the log adds to a change, so that it tells the game to a reader who has no view."""

from collections.abc import Iterator, Sequence

from msgspec import UNSET

from gamenight.games.views import PlayerId, TableScore, Turn
from gamenight.sessions.events import Entrant, Happening, SessionDetails
from gamenight.sessions.table import Table
from gamenight.sessions.views import Status

_OF_SEATS = ("join", "update", "leave")

# A turn that was settled or corrected, and the table just after.
Scored = tuple[Turn, Table]


def happenings(
    before: Table, cause: Happening, scored: Sequence[Scored], after: Table
) -> list[Happening]:
    """The cause first, and then what followed from it."""
    following = []
    cause = cause.adding(*_details(before, cause, after))
    for turn, table in scored:
        record = SessionDetails(record=turn, scores=_scores(table))
        if before.last and turn.turn <= before.last.turn:
            cause = cause.adding(record)
        else:
            following.append(Happening("turn_settled", None, (record,), turn.turn))
    if after.result and after.result != before.result:
        outcome, winners = after.result.outcome, after.result.winners
        ending = SessionDetails(outcome=outcome, winners=winners, scores=_scores(after))
        following.append(Happening("finish", details=(ending,)))
    opened = _open_turn(after)
    if opened and opened != _open_turn(before):
        following.append(opened.adding(SessionDetails(phase=after.wait.phase)))
    return [cause, *following]


def line_up(table: Table) -> SessionDetails:
    session = table.session
    players = tuple(
        Entrant(seat.id, seat.name, table.team_of(seat), seat.bot or UNSET, seat.left or UNSET)
        for seat in session.players
    )
    teams = session.teams if table.in_teams else ()
    return SessionDetails(session.game, session.options, players, teams)


def _details(before: Table, cause: Happening, after: Table) -> Iterator[SessionDetails]:
    begins_rematch = before.session.players and not before.session.events
    if cause.type == "start" or begins_rematch:
        yield line_up(after)
    if cause.type in ("join", "update") and cause.player:
        yield _team(after, cause.player)
    if cause.type in ("start", *_OF_SEATS) and (scores := _scores(after)) != _scores(before):
        yield SessionDetails(scores=scores)
    if cause.type == "undo" and not after.last:
        yield SessionDetails(record=None, scores=_scores(after))
    if before.result and not after.result:
        yield SessionDetails(reopened=True)


def _team(table: Table, player: PlayerId) -> SessionDetails:
    """Someone who is erased after leaving the lobby has no seat."""
    teams = {seat.id: table.team_of(seat) for seat in table.session.players}
    names = {team.id: team.name for team in table.session.teams}
    team = teams.get(player)
    return SessionDetails(team=team, team_name=names[team] if team else None)


def _scores(table: Table) -> tuple[TableScore, ...] | None:
    if table.status is Status.LOBBY:
        return None
    return table.game.scores(table.session.state, table.ctx)


def _open_turn(table: Table) -> Happening | None:
    opening = table.game.opening(table.session.state, table.ctx) if table.under_way else None
    if not opening:
        return None
    details = SessionDetails(reader=opening.reader), opening.details
    return Happening("turn_opened", None, details, table.turn)
