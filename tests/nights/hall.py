"""A night played in memory, whose tables report to it as the service has them do."""

from itertools import count

from gamenight.nights import doors, places, rounds, visibility
from gamenight.nights.controls import CONTROLS, ForAll
from gamenight.nights.doors import Arrival
from gamenight.nights.ledger import Ledger
from gamenight.nights.night import Night, Register
from gamenight.nights.rounds import RoundSetup
from gamenight.nights.summaries import concerns_night
from gamenight.sessions import lobby
from gamenight.sessions.lobby import Setup
from gamenight.sessions.progress import Change
from gamenight.sessions.seats import Join
from gamenight.sessions.session import Link
from tests.games.tabletop import Tabletop, material

NOW = 1_800_000_000_000


class NightTable(Tabletop):
    def __init__(self, hall, change):
        self.hall, self.table, self.events = hall, change.table, [*change.events]
        self.now, self.gaps, self.turns, self.earlier = NOW, (), {}, {}
        hall.tables[self.table.session.link.id] = self
        hall.record(change)

    def apply(self, decision):
        before = self.table
        super().apply(decision)
        change = Change(self.table, tuple(self.events[before.session.events :]))
        if concerns_night(before, change):
            self.hall.record(change, before.waiting)
        return self

    def join(self, name, host=False, **fields):
        self.apply(doors.join_table(self.hall.night, self.table, Join(name, **fields), "t", host))
        return self.events[-1]["player"]

    def seat(self, guest):
        self.apply(doors.join_table_as(self.hall.night, self.table, Join(guest.name), guest))
        return self.events[-1]["player"]

    def award(self, *players):
        for player in players:
            self.send(None, "award", player=player)
        return self

    def rematch(self):
        link = self.hall.new_link()
        table = lobby.rematch(
            places.for_rematch(self.hall.night, self.table),
            Setup(),
            material(self.table.game.id),
            link,
            "B",
            "seed",
        )
        self.hall.night.add(table)
        following = NightTable(self.hall, Change(table))
        self.table = self.table.having(rematch=link)
        self.control("rematch").hall.record(Change(self.table))
        return following


class Hall:
    def __init__(self, guests=0, ledger=None, seed=0):
        self.ledger = ledger or Ledger(code="BCDFGH")
        self.night = Night(Register(Link("n_id", "n_watch", "host"), "Friday"), self.ledger, {})
        self.guests, self.tables, self.now = self.ledger.guests, {}, NOW
        self._numbers, self._seed = count(1), seed
        self.crowd(guests)

    def new_link(self):
        number = next(self._numbers)
        return Link(f"s_{number}", f"w_{number}", "host")

    def record(self, change, waiting=()):
        self.night.record(change.table, change.events, waiting)
        self.ledger.prune()

    def arrive(self, name, guest=None, host=False):
        came = doors.arrive(self.ledger, Arrival(name, guest), host)
        came.token = f"token of {came.id}"
        for table in map(self.tables.get, rounds.open_tables(self.ledger)):
            if places.has_room_for(self.night, table.table, came):
                table.apply(places.seat(self.night, table.table, came))
                break
        return came

    def crowd(self, size):
        return [self.arrive(f"Visitor {self.guests.ids + 1}") for _ in range(size)]

    def table(self, *seats, game="aficionado-box", **options):
        """Added by hand. A seat is a name, or a name and its `guest` string."""
        table = self._lobby(Setup(game, options=options)).having(night=self.night.register.link)
        self.night.add(table)
        table = NightTable(self, Change(table))
        for seat in seats:
            table.join(seat) if isinstance(seat, str) else table.join(seat[0], guest=seat[1])
        return table

    def seat(self, game="aficionado-box", cards=None, **fields):
        setup = RoundSetup(game, **fields)
        rounds.begin(self.ledger, setup)
        for name in rounds.lobbies(self.ledger):
            self.delete(self.tables[name])
        plan = rounds.plan(self.night, setup, self._lobby(setup.for_table(), cards))
        lobbies = (
            (n, self._lobby(setup.for_table(), cards), each) for n, each in enumerate(plan, 1)
        )
        return [
            NightTable(self, rounds.seated(self.night, empty, number, guests, self.now))
            for number, empty, guests in lobbies
        ]

    def control(self, name, **fields):
        control = next(kind for kind in CONTROLS if kind.name() == name)(**fields)
        if refusal := control.obstacle(self.ledger):
            raise refusal
        for table in control.tables(self.ledger) if isinstance(control, ForAll) else ():
            self.tables[table].control(name)
        control.apply(self.ledger, self.now)
        return self.overview()

    def delete(self, table):
        self.night.forget(self.tables.pop(table.id).id)

    def overview(self, watching=False):
        return visibility.overview(self.night.register, self.ledger, self.now, watching)

    def standings(self, sheet="standings"):
        return [(r.label, r.games, r.wins, r.points) for r in getattr(self.overview(), sheet)]

    def next_week(self):
        return Hall(ledger=Ledger(guests=self.guests.carried_on()))

    def _lobby(self, setup, cards=None):
        link = self.new_link()
        return lobby.create(
            setup, material(setup.game, cards), link, "BCDFG", f"{self._seed}{link.id}"
        )
