"""Making one change out of a decision: its consequences, its clock and its events."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gamenight.games.game import Awaited, Step
from gamenight.games.views import Turn
from gamenight.sessions import story, wake_ups
from gamenight.sessions.clock import Clock, Gap, PauseReason
from gamenight.sessions.events import Happening, SessionDetails, timestamp
from gamenight.sessions.story import Scored
from gamenight.sessions.table import Table
from gamenight.sessions.views import Status


class Change(Struct, frozen=True):
    """What one commit stores."""

    table: Table
    events: tuple[dict[str, Any], ...] = ()
    turns: tuple[Turn, ...] = ()
    # The number of a turn that was taken back.
    unsettled: int | None = None
    # The state that an `undo` of this change would go back to.
    earlier: object = None
    # The bytes that these add to the session's log.
    size: int = 0


class Decision(Struct, frozen=True):
    """What a request asks for: the table with its seats or clock changed, and the game's step."""

    table: Table
    happening: Happening
    step: Step[Any] | None = None
    undoable: bool = False


def carry_out(before: Table, decision: Decision, now: int) -> Change:
    table, step, cause = decision.table, decision.step, decision.happening
    scored: list[Scored] = []
    if step:
        cause = cause.adding(step.details)
        table, scored = _after(table, step)
    if before.result and not table.result:
        table, settled = _without_leavers(table)
        scored += settled
    if table.under_way and table.too_few:
        table = _past_last_reveal(table)
    clock = _clock(before, table, step, now)
    if clock.pause and clock.pause is not before.session.clock.pause:
        cause = cause.adding(SessionDetails(pause_reason=clock.pause))
    happenings = story.happenings(before, cause, scored, table)
    version, at, turn = before.session.version + 1, timestamp(now), before.turn or table.turn
    events = tuple(
        happening.logged(seq, version, at, turn)
        for seq, happening in enumerate(happenings, before.session.events + 1)
    )
    earlier = before.session.state if decision.undoable and table.game.can_undo else None
    undoable = _still_undoable(before, table) + (earlier is not None)
    turns = tuple(turn for turn, _ in scored)
    size = len(msgspec.json.encode((events, turns, earlier)))
    table = table.having(
        clock=clock,
        version=version,
        events=events[-1]["seq"],
        undoable=undoable,
        logged=before.session.logged + size,
    )
    table = wake_ups.with_alarms(table, now)
    return Change(table, events, turns, _unsettled(before, table), earlier, size)


def back_to(earlier: object, undo: Decision) -> Decision:
    """The last turn is stored again, in case what is taken back had overruled it."""
    return replace(undo, step=Step(earlier, turn=undo.table.game.last(earlier)))


def time_out(table: Table, gaps: tuple[Gap, ...]) -> Decision:
    """Do the first thing that is due: a wake-up, or else the deadline.

    Nobody is scored against for a time when they could not play.
    """
    wait, clock = table.wait, table.session.clock
    wake_up = wake_ups.pending(table)[alarm[1]] if (alarm := clock.next_alarm) else None
    gives_up = wake_up.impatient if wake_up else wait.awaited is Awaited.PLAYERS
    if gives_up and clock.met_outage(gaps):
        paused = table.having(clock=clock.rewound(PauseReason.OUTAGE, wait.seconds))
        return Decision(paused, Happening("update"))
    if wake_up:
        step = table.game.play(table.session.state, wake_up.player, wake_up.move, table.ctx)
        seated = wake_up.player if wake_up.player in table.ctx.present else None
        return Decision(table, Happening(wake_up.move.name(), seated), step)
    happening = Happening("timeout", details=(SessionDetails(phase=wait.phase),))
    if wait.awaited is Awaited.RESHUFFLE:
        happening = Happening("reshuffle")
    return Decision(table, happening, table.game.time_out(table.session.state, table.ctx, False))


def realign(table: Table, now: int) -> Decision | None:
    """Put right the times that were set before the time stepped back, if there are any."""
    aligned = wake_ups.with_alarms(table.having(clock=table.session.clock.aligned(now)), now)
    if aligned.session.clock == table.session.clock:
        return None
    return Decision(aligned, Happening("update"))


def _still_undoable(before: Table, table: Table) -> int:
    """An earlier state fits only the seats that it was played by, in a game that can go on."""
    session = table.session
    if not session.undoable or session.stopped or session.rematch:
        return 0
    then, now = ([(p.id, p.team, p.left) for p in t.session.players] for t in (before, table))
    return session.undoable if then == now else 0


def _unsettled(before: Table, table: Table) -> int | None:
    was, last = before.last, table.last
    return was.turn if was and (not last or last.turn < was.turn) else None


def _after(table: Table, step: Step[Any]) -> tuple[Table, list[Scored]]:
    table = _past_instant_reveal(table.having(state=step.state))
    return table, [(step.turn, table)] if step.turn else []


def _past_instant_reveal(table: Table) -> Table:
    if table.result or table.wait.awaited is not Awaited.REVEAL or table.wait.seconds != 0:
        return table
    return _past_reveal(table)


def _past_last_reveal(table: Table) -> Table:
    """A game that is decided does not wait for another player to join."""
    if table.wait.awaited is Awaited.REVEAL and (ended := _past_reveal(table)).result:
        return ended
    return table


def _past_reveal(table: Table) -> Table:
    return table.having(state=table.game.time_out(table.session.state, table.ctx, False).state)


def _without_leavers(table: Table) -> tuple[Table, list[Scored]]:
    """A reopened game learns who left while it was over, which may settle a turn."""
    scored = []
    for player in table.session.players:
        if player.left and not table.result:
            step = table.game.leave(table.session.state, player.id, table.ctx)
            table, settled = _after(table, step)
            scored += settled
    return table, scored


def _clock(before: Table, table: Table, step: Step[Any] | None, now: int) -> Clock:
    clock = table.session.clock
    if not table.under_way:
        return clock.stopped()
    wait = table.wait
    began = not before.under_way
    if began or before.wait != wait or (step and step.restart):
        clock = clock.restarted(wait.seconds, now)
    if step and step.idle:
        clock = clock.rewound(PauseReason.IDLE, wait.seconds)
    if not clock.pause and not table.ctx.has_people and before.ctx.has_people:
        clock = clock.paused(PauseReason.IDLE, now)
    if table.too_few and not (table.status is Status.PAUSED and clock.pause is PauseReason.HOST):
        clock = clock.paused(PauseReason.TOO_FEW_PLAYERS, now)
    return clock
