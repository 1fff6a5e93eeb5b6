"""What a night keeps of each session: whose each seat is, and what it earned them."""

from collections.abc import Container, Iterable, Mapping
from typing import Any

from msgspec import Struct

from gamenight.games.views import PlayerId
from gamenight.nights.guests import Tally
from gamenight.nights.views import GuestId
from gamenight.sessions.table import Table
from gamenight.sessions.views import Status

Events = Iterable[Mapping[str, Any]]
# The types of event that a scorecard has to hear of.
NOTED = frozenset({"join", "leave", "turn_settled", "finish"})


class Stay(Struct, omit_defaults=True):
    """One seat."""

    guest: GuestId
    left: bool = False
    # It left before the end.
    quit: bool = False
    # A turn was settled with it.
    played: bool = False
    # How many turns had been settled when it was last taken.
    since: int = 0


class Scorecard(Struct, omit_defaults=True):
    # The night counts its sessions as they are made, and as they finish.
    made: int
    # The `made` of the first game at this table: a rematch keeps its place.
    place: int
    ended: int = 0
    stays: dict[PlayerId, Stay] = {}
    # What it has added to the standings.
    tallies: dict[GuestId, Tally] = {}
    # How far it has read the log, and what it found there.
    events: int = 0
    turns: int = 0
    over: bool = False

    def seats_of(self, guest: GuestId) -> list[PlayerId]:
        return [player for player, stay in self.stays.items() if stay.guest == guest]

    def company(self) -> set[GuestId]:
        """Those who sit here, or played here."""
        return {*self.tallies, *(stay.guest for stay in self.stays.values() if not stay.left)}

    def read(self, events: Events, waiting: Container[PlayerId] = ()) -> None:
        """A seat says only that it has left; the log says when. The `waiting` play no turn."""
        for event in events:
            stay = self.stays.get(event["player"])
            match event["type"]:
                case "join" if stay:
                    stay.left, stay.quit, stay.since = False, False, self.turns
                case "leave" if stay:
                    stay.left, stay.quit = True, not self.over
                    stay.played |= self.turns > stay.since
                case "turn_settled":
                    self.turns, self.over = self.turns + 1, False
                    for player, each in self.stays.items():
                        each.quit = each.left
                        each.since += player in waiting
                case "finish":
                    self.over = True
            self.events = event["seq"]

    def score(self, table: Table) -> None:
        """A game counts from its start. Who left before its end keeps their points, but no win."""
        # The log does not say when a correction reopens a game.
        self.over, self.tallies = table.result is not None, {}
        if table.status is Status.LOBBY:
            return
        points = table.game.points(table.session.state)
        winners = table.result.winners if table.result else ()
        for player in (seat for seat in table.session.players if not seat.bot):
            stay, earned = self.stays[player.id], points.get(player.id, 0)
            if stay.played or earned or not stay.quit:
                won = (player.id in winners or player.team in winners) and not stay.quit
                other_seat = self.tallies.get(stay.guest, Tally())
                wins = max(other_seat.wins, int(won))
                self.tallies[stay.guest] = Tally(1, wins, other_seat.points + earned)

    def hand_over(self, guest: GuestId, to: GuestId) -> None:
        for player in self.seats_of(guest):
            self.stays[player].guest = to
        self.tallies = {to if who == guest else who: tally for who, tally in self.tallies.items()}
