"""The controls. Each names what stands in its way, so `actions` and refusals cannot disagree."""

from typing import Any

from msgspec import UNSET, UnsetType

from gamenight.games.game import Action, Awaited
from gamenight.games.refusals import Invalid, Refusal, WrongPhase
from gamenight.games.views import PlayerId
from gamenight.sessions import teams
from gamenight.sessions.clock import PauseReason
from gamenight.sessions.events import Happening, SessionDetails
from gamenight.sessions.moves import unless_playing
from gamenight.sessions.progress import Decision
from gamenight.sessions.refusals import (
    Locked,
    NoTimer,
    TooFewPlayers,
    TooManyPlayers,
)
from gamenight.sessions.table import Table
from gamenight.sessions.views import Status


class Control(Action, frozen=True):
    """Something that runs the table, in any game."""

    @classmethod
    def obstacle(cls, table: Table) -> Refusal | None:
        raise NotImplementedError

    def apply(self, table: Table, sender: PlayerId | None, now: int) -> Decision:
        raise NotImplementedError

    def happening(self, details: SessionDetails | None = None) -> Happening:
        return Happening(self.name(), details=(details,))


class Start(Control, frozen=True, tag="start"):
    first: PlayerId | None = None

    @classmethod
    def obstacle(cls, table: Table) -> Refusal | None:
        if table.status is not Status.LOBBY:
            return WrongPhase("The game has started already.")
        try:
            _ready(table)
        except Refusal as refusal:
            return refusal
        return None

    def apply(self, table: Table, sender: PlayerId | None, now: int) -> Decision:
        if self.first not in (None, *table.ctx.present):
            raise Invalid({"first": "Nobody at this table has that id."})
        table = _ready(table)
        deck, kept = table.session.deck, table.session.seen
        seen = kept.get(deck.cards, {}) | kept.get(table.game.id, {}) if deck else {}
        step = table.game.start(self.first or table.ctx.present[0], seen, table.ctx)
        return Decision(table, self.happening(), step)


class Pause(Control, frozen=True, tag="pause"):
    @classmethod
    def obstacle(cls, table: Table) -> Refusal | None:
        return unless_playing(table)

    def apply(self, table: Table, sender: PlayerId | None, now: int) -> Decision:
        clock = table.session.clock.paused(PauseReason.HOST, now, sender)
        return Decision(table.having(clock=clock), self.happening())


class Resume(Control, frozen=True, tag="resume"):
    @classmethod
    def obstacle(cls, table: Table) -> Refusal | None:
        if table.status is not Status.PAUSED:
            return WrongPhase("The game is not paused.")
        return _too_few(table) if table.too_few else None

    def apply(self, table: Table, sender: PlayerId | None, now: int) -> Decision:
        table = table.having(clock=table.session.clock.resumed(now))
        return Decision(table, self.happening(), table.game.resume(table.session.state, table.ctx))


class Extend(Control, frozen=True, tag="extend"):
    seconds: int
    wait: int | None = None

    @classmethod
    def obstacle(cls, table: Table) -> Refusal | None:
        if table.status is Status.PLAYING and not table.wait.seconds:
            return NoTimer("No timer is running, so there is nothing to extend.")
        return unless_playing(table)

    def apply(self, table: Table, sender: PlayerId | None, now: int) -> Decision:
        table = table.having(clock=table.session.clock.extended(self.seconds))
        return Decision(table, self.happening(SessionDetails(seconds=self.seconds)))


class Skip(Control, frozen=True, tag="skip"):
    wait: int | None = None

    @classmethod
    def obstacle(cls, table: Table) -> Refusal | None:
        if table.status is Status.PLAYING and not table.wait.can_skip:
            return WrongPhase("There is nothing to skip now.")
        return unless_playing(table)

    def apply(self, table: Table, sender: PlayerId | None, now: int) -> Decision:
        step = table.game.time_out(table.session.state, table.ctx, True)
        happening = self.happening(SessionDetails(phase=table.wait.phase))
        return Decision(table, happening, step, undoable=True)

    def stands_in_for_timer(self, table: Table) -> bool:
        """Were an overdue wait settled first, this skip would end the one after it too."""
        if self.wait is None:
            return True
        return self.wait == table.session.clock.wait and table.wait.awaited is Awaited.RESHUFFLE


class Undo(Control, frozen=True, tag="undo"):
    """Earlier states are stored apart from the session, so the service gives it its step."""

    version: int | None = None

    @classmethod
    def obstacle(cls, table: Table) -> Refusal | None:
        if not table.game.can_undo:
            return WrongPhase("Only a printed box has undo; overrule the last turn instead.")
        return None if table.session.undoable else WrongPhase("There is nothing to undo.")

    def apply(self, table: Table, sender: PlayerId | None, now: int) -> Decision:
        return Decision(table.having(undoable=table.session.undoable - 1), self.happening())


class Lock(Control, frozen=True, tag="lock"):
    @classmethod
    def obstacle(cls, table: Table) -> Refusal | None:
        if table.status is Status.FINISHED:
            return unless_playing(table)
        return Locked("The table is locked already.") if table.session.locked else None

    def apply(self, table: Table, sender: PlayerId | None, now: int) -> Decision:
        return Decision(table.having(locked=True), self.happening())


class Unlock(Control, frozen=True, tag="unlock"):
    @classmethod
    def obstacle(cls, table: Table) -> Refusal | None:
        if table.status is Status.FINISHED:
            return unless_playing(table)
        return None if table.session.locked else WrongPhase("The table is not locked.")

    def apply(self, table: Table, sender: PlayerId | None, now: int) -> Decision:
        return Decision(table.having(locked=False), self.happening())


class End(Control, frozen=True, tag="end"):
    @classmethod
    def obstacle(cls, table: Table) -> Refusal | None:
        return None if table.under_way else unless_playing(table)

    def apply(self, table: Table, sender: PlayerId | None, now: int) -> Decision:
        return Decision(table.having(stopped=True), self.happening())


class Rematch(Control, frozen=True, tag="rematch"):
    """The new session needs a deck and a code, so the service makes it."""

    game: str | UnsetType = UNSET
    deck: str | UnsetType | None = UNSET
    deck_token: str | UnsetType | None = UNSET
    options: dict[str, Any] = {}

    @classmethod
    def obstacle(cls, table: Table) -> Refusal | None:
        if table.status is not Status.FINISHED:
            return WrongPhase("A rematch follows a finished game; end this one first.")
        return None

    def apply(self, table: Table, sender: PlayerId | None, now: int) -> Decision:
        return Decision(table, self.happening())


CONTROLS: tuple[type[Control], ...] = (
    Start,
    Pause,
    Resume,
    Extend,
    Skip,
    Lock,
    Unlock,
    End,
    Rematch,
    Undo,
)


def _ready(table: Table) -> Table:
    """The table as it would start."""
    players, most = len(table.ctx.present), table.seat_range[-1]
    if players < table.seat_range.start:
        raise _too_few(table)
    if players > most:
        raise TooManyPlayers(f"This game takes {most} players, and there are {players}.")
    table.game.check_deck(table.ctx)
    if len(table.ctx.people) < players and (refusal := table.game.unless_bots(table.cards)):
        raise refusal
    return teams.deal(table) if table.in_teams else table


def _too_few(table: Table) -> Refusal:
    fewest = table.seat_range.start
    need = "a player" if fewest == 1 else f"{fewest} players"
    need += " and two teams" if table.in_teams else ""
    return TooFewPlayers(f"This game needs {need}; wait for someone to join.")
