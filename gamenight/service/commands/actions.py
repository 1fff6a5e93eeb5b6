"""Moves and controls."""

from gamenight.games.game import Correction, Move
from gamenight.service.commands import material, sessions
from gamenight.service.commit.drafts import Draft
from gamenight.service.commit.loop import Command, run
from gamenight.service.commit.writes import Write
from gamenight.service.service import Service
from gamenight.service.snapshots import Sight
from gamenight.sessions import host, lobby, moves, progress
from gamenight.sessions.controls import Control, End, Pause, Rematch, Skip, Start, Undo
from gamenight.sessions.progress import Decision
from gamenight.sessions.table import Table, Viewer


class PlayMove(Command):
    quick = True

    move: Move

    def decide(self, draft: Draft, viewer: Viewer) -> Decision:
        return moves.play(draft.table, viewer, self.move)

    def free_action(self) -> str:
        return self.move.name()


class SendControl(Command):
    control: Control | Correction
    write: Write

    def decide(self, draft: Draft, viewer: Viewer) -> Decision | None:
        table = draft.table
        if isinstance(self.control, Start):
            table = material.at_start(draft.service, draft.batch, table, draft.now)
            if night := draft.night:
                table = lobby.remember(table, draft.service.nights.heard(night.register))
        decision = host.control(table, viewer, self.control, draft.now)
        if isinstance(self.control, Rematch):
            return sessions.rematch(draft, self.write, self.control, decision)
        if isinstance(self.control, Undo):
            return progress.back_to(draft.service.sessions.earlier(table), decision)
        return decision

    def replaces_timer(self, table: Table) -> bool:
        return isinstance(self.control, Skip) and self.control.stands_in_for_timer(table)

    def halts(self) -> bool:
        return isinstance(self.control, Pause | End)

    def free_action(self) -> str | None:
        return self.control.name() if isinstance(self.control, Skip) else None


def send(service: Service, session_id: str, write: Write, control: Control | Correction) -> Sight:
    """A rematch answers with the session that it made."""
    sight = run(service, session_id, SendControl(control, write), write)
    if not write.made:
        return sight
    rematch = service.sessions.load(write.made)
    return Sight(rematch, write.caller.viewer_at(rematch.table))
