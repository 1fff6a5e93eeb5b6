"""The printed Aficionado: the table reads its own cards, and tells us who found each riddle."""

from msgspec.structs import replace

from gamenight.games.aficionado import contest, recap
from gamenight.games.aficionado.contest import Contest, ContestContext, Phase
from gamenight.games.aficionado.game import ContestGame
from gamenight.games.aficionado.moves import Award, GiveUp, OverruleWinner
from gamenight.games.aficionado.views import AficionadoDetails
from gamenight.games.aficionado_box import views
from gamenight.games.aficionado_box.views import AficionadoBoxRecap, AficionadoBoxTurn
from gamenight.games.game import Move, Opening, Seen, Shapes, Step, Wait
from gamenight.games.views import PlayerId


class State(Contest, frozen=True, kw_only=True):
    last: AficionadoBoxTurn | None = None


class AficionadoBox(ContestGame[views.AficionadoBoxOptions, State]):
    id = views.ID
    rank = 4
    shapes = Shapes(
        options=views.AficionadoBoxOptions,
        state=State,
        moves=(Award, GiveUp),
        correction=OverruleWinner,
        board=views.AficionadoBoxBoard,
        you=views.AficionadoBoxYou,
        turn=AficionadoBoxTurn,
        recap=AficionadoBoxRecap,
        details=AficionadoDetails,
    )
    columns = recap.COLUMNS
    row = staticmethod(recap.row)
    host_plays = True
    can_undo = True

    def start(self, first: PlayerId, seen: Seen, ctx: ContestContext) -> Step[State]:
        return Step(State(turn=1, reader=first))

    def leave(self, state: State, player: PlayerId, ctx: ContestContext) -> Step[State]:
        return Step(contest.next_reader(state, ctx) if player == state.reader else state)

    def play(
        self, state: State, player: PlayerId | None, move: Move, ctx: ContestContext
    ) -> Step[State]:
        winner = details = None
        if isinstance(move, Award):
            contest.require_present(move.player, ctx)
            winner = contest.winner(move.player, state.reader, ctx)
            details = AficionadoDetails(correct=True, answerer=move.player)
        turn = AficionadoBoxTurn(state.turn, state.reader, winner)
        return Step(_go_on(contest.score(state, turn, ctx), turn, ctx), details, turn)

    def overrule(self, state: State, fix: OverruleWinner, ctx: ContestContext) -> Step[State]:
        assert state.last
        winner = contest.winner(fix.player, state.last.reader, ctx) if fix.player else None
        turn = replace(state.last, winner=winner)
        state = _go_on(contest.correct(state, turn, ctx), turn, ctx)
        if fix.reads_next:
            state = replace(state, reader=fix.player or turn.reader)
            if ctx.seat(state.reader).left:
                state = contest.next_reader(state, ctx)
        return Step(state, AficionadoDetails(answerer=fix.player), turn)

    def time_out(self, state: State, ctx: ContestContext, skipped: bool) -> Step[State]:
        raise AssertionError("This game has no timer, and no wait to skip.")

    def wait(self, state: State, options: views.AficionadoBoxOptions) -> Wait:
        return Wait(state.turn, Phase.OPEN, None, can_skip=False)

    def opening(self, state: State, ctx: ContestContext) -> Opening:
        return Opening(state.reader)

    def actions(
        self, state: State, player: PlayerId | None, ctx: ContestContext
    ) -> tuple[str, ...]:
        return "award", "give_up"

    def board(self, state: State, ctx: ContestContext) -> views.AficionadoBoxBoard:
        return views.AficionadoBoxBoard(state.reader, contest.scores(state.points, ctx), state.last)


def _go_on(state: State, last: AficionadoBoxTurn, ctx: ContestContext) -> State:
    state = contest.conclude(state, ctx)
    return state if state.result else replace(state, turn=last.turn + 1)


GAME = AficionadoBox()
