"""Who may send which control now, and carrying one out."""

from msgspec.structs import replace

from gamenight.games.game import Correction
from gamenight.games.refusals import Invalid, Refusal, WrongPhase
from gamenight.sessions.clock import PauseReason
from gamenight.sessions.controls import (
    CONTROLS,
    Control,
    End,
    Extend,
    Rematch,
    Resume,
    Skip,
    Start,
    Undo,
)
from gamenight.sessions.events import Happening
from gamenight.sessions.moves import unless_room
from gamenight.sessions.progress import Decision
from gamenight.sessions.refusals import Forbidden, StaleTurn, StaleWait
from gamenight.sessions.table import Table, Viewer
from gamenight.sessions.views import Status

# A session at its limit of changes can still be ended and replaced.
_WAYS_OUT = (End, Rematch)
_RESUME = Resume.name()


def control(table: Table, viewer: Viewer, control: Control | Correction, now: int) -> Decision:
    if not allowed_to(table, viewer, (control.name(),)):
        raise Forbidden("Only the host may do this, unless the session has shared_controls.")
    if isinstance(control, Correction):
        return _overrule(table, viewer, control)
    if isinstance(control, Skip | Extend) and control.wait not in (None, table.session.clock.wait):
        raise StaleWait(f"It is wait {table.session.clock.wait} now; look at the view again.")
    if isinstance(control, Undo) and control.version not in (None, table.session.version):
        raise StaleTurn(f"It is version {table.session.version} now; look at the view again.")
    if refusal := _obstacle(type(control), table):
        raise refusal
    decision = control.apply(table, viewer.player, now)
    return replace(decision, happening=replace(decision.happening, player=viewer.player))


def allowed(table: Table) -> tuple[str, ...]:
    """The controls that a host may send now."""
    names = [kind.name() for kind in CONTROLS if not _obstacle(kind, table)]
    if not _unless_overrulable(table):
        names.append(table.game.shapes.correction.name())
    return tuple(names)


def start_refusal(table: Table) -> str | None:
    refusal = _obstacle(Start, table) if table.status is Status.LOBBY else None
    return refusal.code if refusal else None


def allowed_to(table: Table, viewer: Viewer, controls: tuple[str, ...]) -> tuple[str, ...]:
    """Any player may resume a pause that the host did not ask for."""
    if table.is_run_by(viewer):
        return controls
    may_resume = _RESUME in controls and table.session.clock.pause is not PauseReason.HOST
    return (_RESUME,) if may_resume else ()


def _obstacle(kind: type[Control], table: Table) -> Refusal | None:
    return kind.obstacle(table) or (None if kind in _WAYS_OUT else unless_room(table))


def _overrule(table: Table, viewer: Viewer, fix: Correction) -> Decision:
    kind, last = table.game.shapes.correction, table.last
    if type(fix) is not kind:
        raise Invalid({"type": f"A turn of {table.game.id} is corrected with {kind.name()}."})
    if last and fix.turn not in (None, last.turn):
        raise StaleTurn(f"Only the last turn, {last.turn}, can be overruled.")
    if refusal := _unless_overrulable(table):
        raise refusal
    assert last
    step = table.game.overrule(table.session.state, fix, table.ctx)
    return Decision(
        table, Happening(fix.name(), viewer.player, turn=last.turn), step, undoable=True
    )


def _unless_overrulable(table: Table) -> Refusal | None:
    if not table.last:
        return WrongPhase("No turn has been settled yet.")
    if table.session.stopped or table.session.rematch:
        return WrongPhase("A game that was stopped, or has a rematch, cannot be overruled.")
    return unless_room(table)
