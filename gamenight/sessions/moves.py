"""Handing a player's move to the game."""

from gamenight.games.game import Move
from gamenight.games.refusals import Invalid, Refusal, WrongPhase
from gamenight.games.views import PlayerId
from gamenight.sessions.events import Happening
from gamenight.sessions.progress import Decision
from gamenight.sessions.refusals import Paused, SessionFull, StaleTurn
from gamenight.sessions.table import Table, Viewer
from gamenight.sessions.views import Status


def play(table: Table, viewer: Viewer, move: Move) -> Decision:
    if type(move) not in table.game.shapes.moves:
        names = ", ".join(kind.name() for kind in table.game.shapes.moves)
        raise Invalid({"type": f"The moves of {table.game.id} are {names}."})
    if move.turn not in (None, table.turn) and not move.any_turn:
        raise StaleTurn(f"It is turn {table.turn} now; look at the view again.")
    if refusal := unless_playing(table) or unless_room(table):
        raise refusal
    step = table.game.play(table.session.state, viewer.player, move, table.ctx)
    return Decision(table, Happening(move.name(), viewer.player), step, undoable=True)


def allowed(table: Table, player: PlayerId | None) -> tuple[str, ...]:
    """The moves of a player who is present, or with None the host's."""
    if table.status is not Status.PLAYING or table.worn_out:
        return ()
    if player is None and not table.game.host_plays:
        return ()
    return table.game.actions(table.session.state, player, table.ctx)


def unless_playing(table: Table) -> Refusal | None:
    match table.status:
        case Status.LOBBY:
            return WrongPhase("The game has not started yet.")
        case Status.PAUSED:
            return Paused("The game is paused; it has to be resumed first.")
        case Status.FINISHED:
            return WrongPhase("The game is over; ask for a rematch.")
    return None


def unless_room(table: Table) -> Refusal | None:
    if limit := table.worn_out:
        way_out = "open a new one" if table.status is Status.LOBBY else "end it, and rematch"
        return SessionFull(f"A session takes {limit}; {way_out}.")
    return None
