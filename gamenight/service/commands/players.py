"""Joining, leaving and changing seats."""

from msgspec.structs import replace

from gamenight.games.views import PlayerId
from gamenight.nights import doors
from gamenight.service.commands import usher
from gamenight.service.commit.drafts import Draft
from gamenight.service.commit.limits import Rate
from gamenight.service.commit.loop import Command, run
from gamenight.service.commit.night_loop import NightDraft
from gamenight.service.commit.writes import Write
from gamenight.service.service import Service
from gamenight.service.snapshots import Sight
from gamenight.service.tokens import digest, hidden
from gamenight.sessions import seats
from gamenight.sessions.progress import Decision
from gamenight.sessions.refusals import NotFound
from gamenight.sessions.seats import Join, NewBot, SeatChange
from gamenight.sessions.table import Viewer
from gamenight.sessions.views import Status


class TakeSeat(Command):
    joins = True

    join: Join
    write: Write

    def decide(self, draft: Draft, viewer: Viewer) -> Decision | None:
        table, night, write = draft.table, draft.night, self.write
        guest = night.ledger.guests.holding(write.caller.token) if night else None
        if not night:
            decision = seats.join(table, self.join, write.mint_token())
        elif not guest:
            decision = doors.join_table(night, table, self.join, write.mint_token(), viewer.host)
        else:
            guest.listed = False
            if viewer.player:
                write.made = viewer.player
                return None
            decision = doors.join_table_as(night, table, self.join, guest)
            usher.stand_up(NightDraft(draft.service, draft.batch, night, draft.now), guest)
        write.made = str(decision.happening.player)
        return decision


def join(service: Service, session_id: str, write: Write, join: Join) -> Sight:
    """The session as the new player sees it. A guest's seat has the token that they sent."""
    # Joining takes no token, so the write limit does not reach it.
    Rate.JOINS.spend(service, digest(f"{write.caller.address} {session_id}"))
    command = TakeSeat(replace(join, guest=hidden(join.guest)), write)
    after = run(service, session_id, command, write).snapshot
    token = digest(write.token) if write.minted else write.caller.token
    if token not in (player.token for player in after.table.present):
        raise NotFound("The seat that this key took has been given up; join with a new key.")
    return Sight(after, Viewer(write.made))


class AddBot(Command):
    bot: NewBot
    write: Write

    def decide(self, draft: Draft, viewer: Viewer) -> Decision:
        decision = seats.add_bot(draft.table, viewer, self.bot)
        self.write.made = str(decision.happening.player)
        return decision


def add_bot(service: Service, session_id: str, write: Write, bot: NewBot) -> Sight:
    sight = run(service, session_id, AddBot(bot, write), write)
    if write.made not in sight.snapshot.table.ctx.present:
        raise NotFound("The bot that this key seated has been removed; add one with a new key.")
    return sight


class GiveToken(Command):
    player: PlayerId
    write: Write

    def decide(self, draft: Draft, viewer: Viewer) -> Decision:
        decision = seats.give_token(draft.table, self.player, self.write.mint_token())
        night = draft.night if draft.table.player(self.player).left else None
        if night and (guest := night.guest_at(draft.table, self.player)):
            guest.gone = False
        return decision


class ChangeSeat(Command):
    player: PlayerId
    change: SeatChange

    def decide(self, draft: Draft, viewer: Viewer) -> Decision:
        decision = seats.update(draft.table, viewer, self.player, self.change)
        if self.change.name and (night := draft.night):
            doors.rename_by_seat(night, draft.table, self.player, self.change.name)
        return decision


class LeaveSeat(Command):
    player: PlayerId

    def decide(self, draft: Draft, viewer: Viewer) -> Decision:
        decision = seats.leave(draft.table, viewer, self.player)
        if draft.table.status is Status.LOBBY and (night := draft.night):
            doors.leave_lobby(night, draft.table, self.player)
        return decision
