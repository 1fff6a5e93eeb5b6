"""A night's controls."""

from collections.abc import Mapping
from contextlib import suppress

from gamenight.games.game import Seen
from gamenight.games.refusals import Refusal
from gamenight.nights.controls import End, ForAll, NightControl, Pause, Start
from gamenight.nights.night import MOST_UNFINISHED
from gamenight.service.callers import Visitor
from gamenight.service.commands import material
from gamenight.service.commit.night_loop import NightCommand, NightDraft
from gamenight.sessions import host, lobby
from gamenight.sessions.table import HOST, Table

FEW_TABLES = 8


class _ToNight(NightCommand):
    control: NightControl

    def carry_out(self, draft: NightDraft, visitor: Visitor) -> None:
        if refusal := self.control.obstacle(draft.night.ledger):
            raise refusal
        self.control.apply(draft.night.ledger, draft.now)
        if self.control.notice:
            draft.give_notice(self.control.notice)


class _ToTables(NightCommand):
    """All in one commit if it can. Any move spoils that, so after a clash it takes a few at a time.

    Only the last commit has the receipt, so a retry after a crash reaches the tables that are left.
    """

    control: ForAll
    left: list[str] = []
    at_once: int = MOST_UNFINISHED
    heard: Mapping[str, Seen] = {}

    def carry_out(self, draft: NightDraft, visitor: Visitor) -> None:
        night, control = draft.night, self.control
        if not self.left:
            if refusal := control.obstacle(night.ledger):
                raise refusal
            self.left = control.tables(night.ledger)
            if isinstance(control, Start):
                self.heard = draft.service.nights.heard(night.register)
        for table in draft.tables(self.left[: self.at_once]):
            with suppress(Refusal):
                ready = self._to_start(draft, table) if isinstance(control, Start) else table
                draft.stage(table, host.control(ready, HOST, control.control, draft.now))
        if self.is_whole():
            control.apply(night.ledger, draft.now)

    def _to_start(self, draft: NightDraft, table: Table) -> Table:
        dealt = material.at_start(draft.service, draft.batch, table, draft.now)
        return lobby.remember(dealt, self.heard)

    def halts(self) -> bool:
        return isinstance(self.control, Pause | End)

    def is_whole(self) -> bool:
        return len(self.left) <= self.at_once

    def tried(self, landed: bool) -> None:
        if landed:
            del self.left[: self.at_once]
        self.at_once = max(1, min(FEW_TABLES, 2 * self.at_once if landed else self.at_once - 1))


def command_for(control: NightControl) -> NightCommand:
    return _ToTables(control) if isinstance(control, ForAll) else _ToNight(control)
