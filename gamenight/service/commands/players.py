"""Joining, leaving and changing seats."""

from msgspec.structs import replace

from gamenight.games.views import PlayerId
from gamenight.service.commit.drafts import Draft
from gamenight.service.commit.loop import Command, run
from gamenight.service.commit.writes import Write
from gamenight.service.service import Service
from gamenight.service.snapshots import Sight
from gamenight.service.tokens import digest
from gamenight.sessions import seats
from gamenight.sessions.progress import Decision
from gamenight.sessions.refusals import NotFound
from gamenight.sessions.seats import Join, SeatChange
from gamenight.sessions.table import Viewer


class TakeSeat(Command):
    join: Join
    write: Write

    def decide(self, draft: Draft, viewer: Viewer) -> Decision:
        decision = seats.join(draft.table, self.join, self.write.mint_token())
        self.write.made = str(decision.happening.player)
        return decision


def join(service: Service, session_id: str, write: Write, join: Join) -> Sight:
    """The session as the new player sees it."""
    hidden = replace(join, guest=digest(join.guest, 12) if join.guest else None)
    after = run(service, session_id, TakeSeat(hidden, write), write).snapshot
    if digest(write.token) not in (player.token for player in after.table.present):
        raise NotFound("The seat that this key took has been given up; join with a new key.")
    return Sight(after, Viewer(write.made))


class GiveToken(Command):
    player: PlayerId
    write: Write

    def decide(self, draft: Draft, viewer: Viewer) -> Decision:
        return seats.give_token(draft.table, self.player, self.write.mint_token())


class ChangeSeat(Command):
    player: PlayerId
    change: SeatChange

    def decide(self, draft: Draft, viewer: Viewer) -> Decision:
        return seats.update(draft.table, viewer, self.player, self.change)


class LeaveSeat(Command):
    player: PlayerId

    def decide(self, draft: Draft, viewer: Viewer) -> Decision:
        return seats.leave(draft.table, viewer, self.player)
