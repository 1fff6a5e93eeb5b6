"""The night's controls. Each names what stands in its way, so the overview cannot disagree."""

from typing import ClassVar

from gamenight.games.game import Action
from gamenight.games.refusals import Refusal, WrongPhase, known_refusals
from gamenight.nights.ledger import Ledger
from gamenight.nights.summaries import Summary
from gamenight.sessions import controls
from gamenight.sessions.clock import Clock, PauseReason
from gamenight.sessions.refusals import Locked
from gamenight.sessions.views import Status


class NightControl(Action, frozen=True):
    """Something that runs the night."""

    # What the night's webhooks are told of it.
    notice: ClassVar[str | None] = None

    @classmethod
    def obstacle(cls, ledger: Ledger) -> Refusal | None:
        return None

    def apply(self, ledger: Ledger, now: int) -> None:
        raise NotImplementedError


class ForAll(NightControl, frozen=True):
    """A table's control, for every table that allows it. It is applied once they have had it."""

    control: ClassVar[controls.Control]
    for_none: ClassVar[str]

    @classmethod
    def allowed_at(cls, table: Summary) -> bool:
        raise NotImplementedError

    def clock_after(self, clock: Clock, now: int) -> Clock:
        return clock

    @classmethod
    def tables(cls, ledger: Ledger) -> list[str]:
        return [name for name, table in ledger.tables.items() if cls.allowed_at(table)]

    @classmethod
    def obstacle(cls, ledger: Ledger) -> Refusal | None:
        return None if cls.tables(ledger) else WrongPhase(cls.for_none)

    def apply(self, ledger: Ledger, now: int) -> None:
        if ledger.round and ledger.round.started:
            ledger.round.clock = self.clock_after(ledger.round.clock, now)


class Start(ForAll, frozen=True, tag="start"):
    control = controls.Start()
    for_none = "No table is ready to start; seat a round first."

    @classmethod
    def allowed_at(cls, table: Summary) -> bool:
        return table.row.status is Status.LOBBY and not table.row.start_refusal

    @classmethod
    def tables(cls, ledger: Ledger) -> list[str]:
        """Another lobby waits while the round has any of its guests."""
        playing = [table for table in ledger.round_tables() if table.unfinished]
        taken = {guest for table in playing for guest in table.row.guests}
        ready = (ledger.tables[name] for name in super().tables(ledger))
        return [t.row.id for t in ready if ledger.in_round(t) or taken.isdisjoint(t.row.guests)]

    @classmethod
    def obstacle(cls, ledger: Ledger) -> Refusal | None:
        codes = [code for table in ledger.tables.values() if (code := table.row.start_refusal)]
        if codes and not cls.tables(ledger):
            return known_refusals()[codes[0]]("No table can start; mend one, or seat a new round.")
        return super().obstacle(ledger)


class Pause(ForAll, frozen=True, tag="pause"):
    control = controls.Pause()
    for_none = "No table is playing."

    @classmethod
    def allowed_at(cls, table: Summary) -> bool:
        return table.row.status is Status.PLAYING

    def clock_after(self, clock: Clock, now: int) -> Clock:
        return clock.paused(PauseReason.HOST, now) if clock.deadline else clock


class Resume(ForAll, frozen=True, tag="resume"):
    control = controls.Resume()
    for_none = "No paused table can go on."

    @classmethod
    def allowed_at(cls, table: Summary) -> bool:
        return table.can_resume

    @classmethod
    def obstacle(cls, ledger: Ledger) -> Refusal | None:
        """Tables that were resumed one by one have left the clock paused."""
        paused = ledger.round and ledger.round.clock.pause
        if paused and any(table.under_way for table in ledger.round_tables()):
            return None
        return super().obstacle(ledger)

    def clock_after(self, clock: Clock, now: int) -> Clock:
        return clock.resumed(now) if clock.pause else clock


class End(ForAll, frozen=True, tag="end"):
    control = controls.End()
    for_none = "No game is under way."

    @classmethod
    def allowed_at(cls, table: Summary) -> bool:
        return table.under_way

    def clock_after(self, clock: Clock, now: int) -> Clock:
        return clock.stopped()


class Announce(NightControl, frozen=True, tag="announce"):
    notice = "announce"

    text: str | None

    def apply(self, ledger: Ledger, now: int) -> None:
        ledger.announcement = self.text


class Lock(NightControl, frozen=True, tag="lock"):
    @classmethod
    def obstacle(cls, ledger: Ledger) -> Refusal | None:
        return Locked("The night is locked already.") if ledger.locked else None

    def apply(self, ledger: Ledger, now: int) -> None:
        ledger.locked = True


class Unlock(NightControl, frozen=True, tag="unlock"):
    @classmethod
    def obstacle(cls, ledger: Ledger) -> Refusal | None:
        return None if ledger.locked else WrongPhase("The night is not locked.")

    def apply(self, ledger: Ledger, now: int) -> None:
        ledger.locked = False


class Finish(NightControl, frozen=True, tag="finish"):
    notice = "night_finished"

    @classmethod
    def obstacle(cls, ledger: Ledger) -> Refusal | None:
        return WrongPhase("The night is finished already.") if ledger.finished else None

    def apply(self, ledger: Ledger, now: int) -> None:
        ledger.finished = True


class Reopen(NightControl, frozen=True, tag="reopen"):
    notice = "night_reopened"

    @classmethod
    def obstacle(cls, ledger: Ledger) -> Refusal | None:
        return None if ledger.finished else WrongPhase("The night is not finished.")

    def apply(self, ledger: Ledger, now: int) -> None:
        ledger.finished = False


CONTROLS: tuple[type[NightControl], ...] = (
    Start,
    Pause,
    Resume,
    End,
    Announce,
    Lock,
    Unlock,
    Finish,
    Reopen,
)


def allowed(ledger: Ledger) -> tuple[str, ...]:
    return tuple(kind.name() for kind in CONTROLS if not kind.obstacle(ledger))
