"""A round: who plays, at tables of which sizes, and with whom."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any

from msgspec import UNSET, Struct, UnsetType

from gamenight.games.refusals import Invalid, Refusal, WrongPhase
from gamenight.languages import word
from gamenight.nights import places, seating, standings
from gamenight.nights.ledger import Ledger, Round
from gamenight.nights.night import Night
from gamenight.nights.refusals import RoundInPlay
from gamenight.nights.seating import Plan
from gamenight.nights.views import GuestId
from gamenight.sessions import progress
from gamenight.sessions.clock import Clock
from gamenight.sessions.controls import Start
from gamenight.sessions.lobby import Setup
from gamenight.sessions.progress import Change
from gamenight.sessions.refusals import TooFewPlayers
from gamenight.sessions.session import Player
from gamenight.sessions.table import Table
from gamenight.sessions.views import Status

TABLE_SIZE = 5


class Seating(StrEnum):
    MIX = "mix"
    STANDINGS = "standings"


class RoundSetup(Struct, frozen=True):
    game: str
    deck: str | UnsetType | None = UNSET
    deck_token: str | None = None
    options: dict[str, Any] = {}
    shared_controls: bool = False
    table_size: int | None = None
    seating: str = Seating.MIX
    minutes: int | None = None

    def for_table(self) -> Setup:
        return Setup(
            self.game,
            deck=self.deck,
            deck_token=self.deck_token,
            options=self.options,
            shared_controls=self.shared_controls,
        )


def begin(ledger: Ledger, setup: RoundSetup) -> None:
    """A round that never started is seated afresh, under its own number."""
    if ledger.finished:
        raise WrongPhase("The night is finished; send `reopen` first.")
    if any(table.under_way for table in ledger.round_tables()):
        raise RoundInPlay("A game of this round is under way; wait for it, or send `end`.")
    number = ledger.round.number + ledger.round.started if ledger.round else 1
    clock = Clock(remaining=setup.minutes * 60_000 if setup.minutes else None)
    ledger.round = Round(number, setup.game, clock)


def lobbies(ledger: Ledger) -> list[str]:
    """Those that rounds made, which the next round deletes."""
    rows = (table.row for table in ledger.tables.values())
    return [row.id for row in rows if row.round and row.status is Status.LOBBY]


def seated(night: Night, lobby: Table, number: int, guests: Iterable[GuestId], now: int) -> Change:
    """Add a new, empty lobby to the night's round, and seat its guests."""
    assert night.ledger.round
    name = f"{word('Table', night.ledger.spoken)} {number}"
    table = lobby.having(name=name, night=night.register.link, round=night.ledger.round.number)
    night.add(table)
    events: list[dict[str, Any]] = []
    for guest in map(night.ledger.guests.get, guests):
        change = progress.carry_out(table, places.seat(night, table, guest), now)
        table = change.table
        events += change.events
    return Change(table, tuple(events))


def free_guests(ledger: Ledger) -> list[GuestId]:
    busy = {g for table in ledger.tables.values() if table.under_way for g in table.row.guests}
    return [guest.id for guest in ledger.guests if not guest.resting and guest.id not in busy]


def plan(
    night: Night, setup: RoundSetup, model: Table, breathe: Callable[[], object] = lambda: None
) -> Plan:
    """The guests of each table. `model` is an empty lobby of the round's game."""
    ledger, guests = night.ledger, free_guests(night.ledger)
    sizes = _sizes(len(guests), setup.table_size, model)
    night.require_room(len(sizes))
    if setup.seating == Seating.STANDINGS:
        rows = standings.tonight(ledger.guests, ledger.guests.labels())
        ranks = {row.guest: place for place, row in enumerate(rows)}
        return seating.in_order(sorted(guests, key=lambda g: ranks.get(g, len(rows))), sizes)
    games = [card.tallies for card in night.scorecards.values()]
    return seating.mixed(guests, sizes, games, model.session.seed, breathe)


def open_tables(ledger: Ledger) -> list[str]:
    """The round's unfinished tables, the smallest first."""
    tables = [table.row for table in ledger.round_tables() if table.unfinished]
    return [row.id for row in sorted(tables, key=lambda row: len(row.guests))]


def _sizes(guests: int, wanted: int | None, model: Table) -> list[int]:
    obstacles = {size: _obstacle(model, size) for size in model.seat_range}
    fitting = [size for size, obstacle in obstacles.items() if not obstacle]
    if not fitting:
        raise next(filter(None, reversed(obstacles.values())))
    if wanted is not None and wanted not in model.seat_range:
        raise Invalid({"table_size": f"This game takes {fitting[0]} to {fitting[-1]} players."})
    if guests < fitting[0]:
        raise TooFewPlayers(
            f"This game needs {fitting[0]} guests, and the night has {guests} free to play; "
            "wait for more, or wake some who are resting."
        )
    if sizes := seating.table_sizes(guests, wanted or TABLE_SIZE, fitting):
        return sizes
    raise next(filter(None, reversed(obstacles.values())))


def _obstacle(model: Table, size: int) -> Refusal | None:
    """Teams and small decks rule out some of the sizes that a game takes."""
    return Start.obstacle(model.having(players=tuple(Player(f"p{n}", "") for n in range(size))))
