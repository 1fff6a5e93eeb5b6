"""Moves, controls and seats."""

from msgspec.structs import replace

from gamenight.games.game import Correction, Move
from gamenight.games.views import PlayerId
from gamenight.service.backend import Backend
from gamenight.service.callers import Request
from gamenight.service.changes import Attempt, Done, change, change_quickly
from gamenight.service.limits import Toll
from gamenight.service.lobbies import Lobbies
from gamenight.service.nights import Nights
from gamenight.service.tokens import digest, new_secret
from gamenight.sessions import hosting, lobby, moves, seats
from gamenight.sessions.controls import Control, Rematch, Skip, Start
from gamenight.sessions.progress import Decision
from gamenight.sessions.refusals import NotFound
from gamenight.sessions.roles import Role
from gamenight.sessions.seats import Join, SeatChange
from gamenight.sessions.table import Table, Viewer


class Playing:
    def __init__(self, backend: Backend, lobbies: Lobbies, nights: Nights) -> None:
        self._backend, self._lobbies, self._nights = backend, lobbies, nights

    def move(self, session_id: str, request: Request, move: Move, toll: Toll) -> Done:
        def decide(attempt: Attempt) -> Decision:
            return moves.play(attempt.table, attempt.viewer, move)

        return change_quickly(self._backend, session_id, request, Role.MOVER, decide, toll)

    def control(self, session_id: str, request: Request, control: Control | Correction) -> Done:
        def decide(attempt: Attempt) -> Decision | None:
            table = attempt.table
            if isinstance(control, Start) and table.session.night:
                table = lobby.remember(table, self._nights.load(table.session.night.id).tables)
            decision = hosting.control(table, attempt.viewer, control, attempt.now)
            if isinstance(control, Rematch):
                return self._lobbies.rematch(attempt, control, decision)
            return decision

        def replaces_timer(table: Table) -> bool:
            return isinstance(control, Skip) and control.stands_in_for_timer(table)

        done = change(self._backend, session_id, request, Role.MEMBER, decide, replaces_timer)
        if not done.made:
            return done
        rematch = self._backend.tables.load(done.made)
        return replace(done, snapshot=rematch, viewer=request.caller.seated_at(rematch.table))

    def join(self, session_id: str, request: Request, join: Join) -> tuple[Done, str]:
        hidden = replace(join, guest=digest(join.guest, 12) if join.guest else None)

        def decide(attempt: Attempt) -> Decision:
            decision = seats.join(attempt.table, hidden, _new_token(attempt, request))
            attempt.made = decision.table.session.players[-1].id
            return decision

        done = change(self._backend, session_id, request, Role.ANYONE, decide)
        token = request.token(done.salt)
        if not any(player.token == digest(token) for player in done.snapshot.table.present):
            raise NotFound("The seat that this key took has been given up; join with a new key.")
        return replace(done, viewer=Viewer(done.made)), token

    def give_token(self, session_id: str, request: Request, player: PlayerId) -> str:
        def decide(attempt: Attempt) -> Decision:
            token = _new_token(attempt, request)
            return seats.give_token(attempt.table, attempt.viewer, player, token)

        return request.token(change(self._backend, session_id, request, Role.HOST, decide).salt)

    def update(self, session_id: str, request: Request, player: PlayerId, seat: SeatChange) -> Done:
        def decide(attempt: Attempt) -> Decision:
            return seats.update(attempt.table, attempt.viewer, player, seat)

        return change(self._backend, session_id, request, Role.MEMBER, decide)

    def leave(self, session_id: str, request: Request, player: PlayerId) -> None:
        def decide(attempt: Attempt) -> Decision:
            return seats.leave(attempt.table, attempt.viewer, player)

        change(self._backend, session_id, request, Role.MEMBER, decide)


def _new_token(attempt: Attempt, request: Request) -> str:
    """The hash of the token that this attempt gives."""
    attempt.salt = new_secret()
    return digest(request.token(attempt.salt))
