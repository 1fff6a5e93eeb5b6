"""Deadlines, alarms, pauses and outages. Times are milliseconds on Redis's clock."""

from enum import StrEnum
from operator import itemgetter
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from gamenight.games.views import PlayerId

OUTAGE_MS = 5_000

Gap = tuple[int, int]


class PauseReason(StrEnum):
    HOST = "host"
    TOO_FEW_PLAYERS = "too_few_players"
    IDLE = "idle"
    OUTAGE = "outage"


class Alarm(Struct, frozen=True, array_like=True):
    """The time of a wake-up, and how long before the deadline it must be at the least."""

    at: int
    lead: int

    def due(self, deadline: int | None) -> int:
        return self.at if deadline is None else min(self.at, deadline - self.lead)


class Clock(Struct, frozen=True):
    """A running timer has a `deadline`, and a paused one has time `remaining`."""

    wait: int = 0
    # When the timer last started or resumed.
    started: int = 0
    deadline: int | None = None
    remaining: int | None = None
    pause: PauseReason | None = None
    # The player who sent `pause`, if it was not the host.
    paused_by: PlayerId | None = None
    # The timer ran out, and starts over when the game resumes.
    spent: bool = False
    # Those of the wake-ups that are pending, by name.
    alarms: dict[str, Alarm] = {}

    @property
    def next_alarm(self) -> tuple[int, str] | None:
        """Its time and its name. None rings after the deadline."""
        times = ((alarm.due(self.deadline), name) for name, alarm in self.alarms.items())
        return min(times, key=itemgetter(0), default=None)

    @property
    def next_due(self) -> int | None:
        """When a worker has to look at the session."""
        return alarm[0] if self.alarms and (alarm := self.next_alarm) else self.deadline

    def restarted(self, seconds: int | None, now: int) -> Self:
        length = None if seconds is None else seconds * 1000
        clock = replace(self, wait=self.wait + 1, deadline=None, remaining=length, spent=False)
        return clock if self.pause else clock.resumed(now)

    def paused(self, reason: PauseReason, now: int, by: PlayerId | None = None) -> Self:
        deadline = self.aligned(now).deadline
        left = self.remaining if deadline is None else max(0, deadline - now)
        return replace(self, pause=reason, paused_by=by, deadline=None, remaining=left)

    def rewound(self, reason: PauseReason, seconds: int | None) -> Self:
        """Paused, with the whole of the timer to come again."""
        length = None if seconds is None else seconds * 1000
        return replace(self, pause=reason, deadline=None, remaining=length, spent=True)

    def resumed(self, now: int) -> Self:
        deadline = None if self.remaining is None else now + self.remaining
        return type(self)(wait=self.wait + self.spent, started=now, deadline=deadline)

    def aligned(self, now: int) -> Self:
        """A timer that has yet to start was set before the time stepped back, and starts over."""
        if self.deadline is None or self.started <= now:
            return self
        return replace(self, started=now, deadline=now + self.deadline - self.started)

    def extended(self, seconds: int) -> Self:
        assert self.deadline is not None
        return replace(self, deadline=self.deadline + seconds * 1000)

    def stopped(self) -> Self:
        return type(self)(wait=self.wait)

    def is_due(self, now: int) -> bool:
        return self.deadline is not None and self.deadline <= now

    def met_outage(self, gaps: tuple[Gap, ...]) -> bool:
        """Whether no API process served for too long while this timer ran."""
        return any(end - max(begin, self.started) > OUTAGE_MS for begin, end in gaps)
