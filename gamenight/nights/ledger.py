"""All that a night shows, as it is stored. It grows with the guests, and not with the games."""

from msgspec import Struct, field

from gamenight.nights.guests import GuestList
from gamenight.nights.summaries import Summary
from gamenight.nights.views import GuestId
from gamenight.sessions.clock import Clock

LATELY_FINISHED = 5


class Round(Struct):
    number: int
    game: str
    # It only shows the time.
    clock: Clock
    started: bool = False

    def start(self, now: int) -> None:
        """With the first of its games."""
        if not self.started:
            self.started, self.clock = True, self.clock.resumed(now)


class Ledger(Struct):
    code: str = ""
    language: str | None = None
    # That of its latest table, which a night with no language of its own speaks.
    table_language: str = "en"
    version: int = 0
    locked: bool = False
    finished: bool = False
    announcement: str | None = None
    round: Round | None = None
    guests: GuestList = field(default_factory=GuestList)
    # Those that the overview shows, by session.
    tables: dict[str, Summary] = {}
    # How many sessions have been made, and how many have finished.
    made: int = 0
    ended: int = 0

    @property
    def spoken(self) -> str:
        return self.language or self.table_language

    def in_round(self, table: Summary) -> bool:
        """A game gives its place in the round to its rematch."""
        row = table.row
        current = self.round is not None and row.round == self.round.number
        return current and (table.unfinished or not row.rematch)

    def round_tables(self) -> list[Summary]:
        return [table for table in self.tables.values() if self.in_round(table)]

    def seats(self) -> dict[GuestId, Summary]:
        """Where each guest is. For one with several seats: a game under way, else a lobby."""
        tables = [t for t in self.tables.values() if t.unfinished or self.in_round(t)]
        tables.sort(key=lambda table: (table.under_way, table.unfinished, table.order[1]))
        return {guest: table for table in tables for guest in table.row.guests}

    def prune(self) -> None:
        tables = sorted(self.tables.values(), key=lambda table: table.order)
        past = [table for table in tables if not (table.unfinished or self.in_round(table))]
        past.sort(key=lambda table: table.ended)
        dropped = {table.row.id for table in past[:-LATELY_FINISHED]}
        self.tables = {table.row.id: table for table in tables if table.row.id not in dropped}
