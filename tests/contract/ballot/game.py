"""The smallest game: the first to vote for someone makes them the winner."""

from msgspec import Struct

from gamenight.games import views
from gamenight.games.game import Correction, Game, Move, Shapes, Step, Wait

ID = "ballot"


class Vote(Move, frozen=True, tag="vote"):
    player: str


class Recount(Correction, frozen=True, tag="recount"):
    pass


class State(Struct, frozen=True):
    result: views.Result | None = None
    last: None = None


def shown(kind):
    return type(kind)(f"Ballot{kind.__name__}", (kind,), {"__doc__": "A ballot's."}, tag=ID)


class Ballot(Game):
    id = ID
    shapes = Shapes(
        shown(views.Options),
        State,
        (Vote,),
        Recount,
        *map(shown, (views.Board, views.You, views.Turn, views.Recap)),
        views.Details,
    )
    columns = ("turn",)

    def seat_range(self, options):
        return range(2, 9)

    def start(self, first, seen, ctx):
        return Step(State())

    def play(self, state, player, move, ctx):
        return Step(State(views.Result("won", (move.player,))))

    def wait(self, state, options):
        return Wait(1, "voting", None, can_skip=False)

    def actions(self, state, player, ctx):
        return ("vote",)

    def board(self, state, ctx):
        return self.shapes.board()

    def recap(self, turns, ctx):
        return self.shapes.recap()


GAME = Ballot()
