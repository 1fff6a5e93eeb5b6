"""The printed Affinity, behind the `Game` protocol."""

from msgspec.structs import replace

from gamenight.games.affinity import race, recap, totem
from gamenight.games.affinity.game import RaceGame
from gamenight.games.affinity.moves import Joker, OverruleGuess
from gamenight.games.affinity.race import Phase, RaceContext
from gamenight.games.affinity.views import AffinityDetails
from gamenight.games.affinity_box import rules, views
from gamenight.games.affinity_box.rules import Ready, Record, State
from gamenight.games.game import Move, Seen, Shapes, Step, Wait
from gamenight.games.refusals import Invalid
from gamenight.games.views import PlayerId


class AffinityBox(RaceGame[views.AffinityBoxOptions, State]):
    id = views.ID
    rank = 3
    shapes = Shapes(
        options=views.AffinityBoxOptions,
        state=State,
        moves=(Ready, Record, Joker),
        correction=OverruleGuess,
        board=views.AffinityBoxBoard,
        you=views.AffinityBoxYou,
        turn=views.AffinityBoxTurn,
        recap=views.AffinityBoxRecap,
        details=AffinityDetails,
    )
    columns = recap.COLUMNS
    row = staticmethod(recap.row)
    host_plays = True
    can_undo = True

    def start(self, first: PlayerId, seen: Seen, ctx: RaceContext) -> Step[State]:
        return Step(totem.begin_round(State(opener=first, discord=len(ctx.options.expert)), ctx))

    def join(self, state: State, player: PlayerId, ctx: RaceContext) -> Step[State]:
        return Step(rules.go_on(state, ctx))

    def leave(self, state: State, player: PlayerId, ctx: RaceContext) -> Step[State]:
        return Step(rules.go_on(totem.leave(state, player, ctx), ctx))

    def play(
        self, state: State, player: PlayerId | None, move: Move, ctx: RaceContext
    ) -> Step[State]:
        if player:
            self.require_dealt_in(state, player)
        match move:
            case Ready():
                return rules.ready(state, ctx)
            case Record():
                return rules.record(state, move.emotion, move.guess, ctx)
            case Joker(cards=[_, *_]):
                raise Invalid({"cards": "The cards are on your table; leave this out."})
        return Step(race.spend_joker(state))

    def overrule(self, state: State, fix: OverruleGuess, ctx: RaceContext) -> Step[State]:
        step = super().overrule(state, fix, ctx)
        return replace(step, state=rules.go_on(step.state, ctx))

    def time_out(self, state: State, ctx: RaceContext, skipped: bool) -> Step[State]:
        return rules.ready(state, ctx)

    def wait(self, state: State, options: views.AffinityBoxOptions) -> Wait:
        if state.phase is Phase.COMPOSING:
            return Wait(state.turn, state.phase, options.compose_seconds)
        return Wait(state.turn, state.phase, None, can_skip=False)

    def actions(self, state: State, player: PlayerId | None, ctx: RaceContext) -> tuple[str, ...]:
        if player and self.is_waiting(state, player):
            return ()
        move = "ready" if state.phase is Phase.COMPOSING else "record"
        return (move, "joker") if state.jokers else (move,)

    def board(self, state: State, ctx: RaceContext) -> views.AffinityBoxBoard:
        author = state.unread[0] if state.unread and not state.result else None
        return views.AffinityBoxBoard(*totem.tracks(state, ctx), author=author, last=state.last)


GAME = AffinityBox()
