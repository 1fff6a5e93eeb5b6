"""What a game knows of its table: the seats, the cards and a source of chance."""

from collections.abc import Container, Iterator
from typing import Generic, TypeVar

from msgspec import Struct

from gamenight.games.refusals import Invalid
from gamenight.games.views import Options, PlayerId, TeamId

Options_co = TypeVar("Options_co", bound=Options, covariant=True)
Cards_co = TypeVar("Cards_co", covariant=True)


class Seat(Struct, frozen=True):
    """A player. One who leaves a game in progress keeps a seat, marked as left."""

    id: PlayerId
    name: str
    team: TeamId | None = None
    child: bool = False
    left: bool = False
    # A bot's: about how many seconds it takes over a move.
    pace: float | None = None

    @property
    def bot(self) -> bool:
        return self.pace is not None


class Team(Struct, frozen=True):
    """A team's id and name."""

    id: TeamId
    name: str


class Context(Struct, Generic[Options_co, Cards_co], frozen=True):
    """`seed` is secret, and differs from one change to the next."""

    options: Options_co
    cards: Cards_co
    seats: tuple[Seat, ...]
    teams: tuple[Team, ...]
    seed: str

    @property
    def present(self) -> tuple[PlayerId, ...]:
        return tuple(seat.id for seat in self.seats if not seat.left)

    @property
    def people(self) -> tuple[PlayerId, ...]:
        """Those present who are not bots."""
        return tuple(seat.id for seat in self.seats if not seat.left and not seat.bot)

    @property
    def has_people(self) -> bool:
        return any(not seat.left and not seat.bot for seat in self.seats)

    def seat(self, player: PlayerId) -> Seat:
        for seat in self.seats:
            if seat.id == player:
                return seat
        raise Invalid({"player": "Nobody at this table has that id."})

    def lap(self, first: PlayerId, among: Container[PlayerId]) -> Iterator[PlayerId]:
        """Once round the table to the right, starting at `first`, who may have left."""
        ids = [seat.id for seat in self.seats]
        start = ids.index(first)
        return (player for player in ids[start:] + ids[:start] if player in among)

    def after(self, player: PlayerId, among: Container[PlayerId]) -> PlayerId | None:
        """The nearest other player to the right."""
        return next((other for other in self.lap(player, among) if other != player), None)
