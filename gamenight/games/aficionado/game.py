"""Aficionado, behind the `Game` protocol."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from gamenight.games.aficionado import (
    answering,
    contest,
    credit,
    dealing,
    erasure,
    freshness,
    moves,
    narration,
    reading,
    recap,
    views,
    visibility,
)
from gamenight.games.aficionado.cards import Cards
from gamenight.games.aficionado.contest import AnyContest, ContestContext, Phase
from gamenight.games.aficionado.deck_format import FORMAT
from gamenight.games.aficionado.state import AficionadoContext, State
from gamenight.games.game import (
    Awaited,
    CsvRow,
    Game,
    Move,
    Opening,
    Seen,
    Shapes,
    Step,
    Wait,
    WakeUp,
)
from gamenight.games.refusals import Invalid, NoBots, NotYourTurn, Refusal
from gamenight.games.views import Options, PlayerId, Recap, TableScore

ContestOptions = TypeVar("ContestOptions", bound=views.ScoreOptions)

TYPED_ANSWER_SECONDS = 45


class ContestGame(Game[ContestOptions, AnyContest]):
    """What holds whoever deals the cards."""

    counted = "riddle"

    def seat_range(self, options: ContestOptions) -> range:
        return contest.seat_range(options)

    def in_teams(self, options: ContestOptions) -> bool:
        return options.teams

    def join(self, state: AnyContest, player: PlayerId, ctx: ContestContext) -> Step[AnyContest]:
        """A late joiner plays at once, and reads if everyone else has gone."""
        has_reader = state.reader in (*ctx.present, views.NARRATOR)
        return Step(state if has_reader else replace(state, reader=player))

    def points(self, state: AnyContest) -> Mapping[PlayerId, int]:
        return state.points

    def scores(self, state: AnyContest, ctx: ContestContext) -> tuple[TableScore, ...]:
        here = {contest.camp(player, ctx) for player in ctx.present}
        return tuple(
            TableScore(
                id=camp.id,
                name=camp.name,
                points=camp.points,
                goal=ctx.options.target,
                left=camp.id not in here,
                members=tuple(s.name for s in ctx.seats if s.team == camp.id and not s.left),
            )
            for camp in contest.scores(state.points, ctx)
        )

    def recap(self, turns: Sequence[views.Settled], ctx: ContestContext) -> Recap:
        return recap.story(self.shapes.recap, turns, ctx)


class Aficionado(ContestGame[views.AficionadoOptions, State]):
    id = "aficionado"
    rank = 2
    shapes = Shapes(
        options=views.AficionadoOptions,
        state=State,
        moves=(
            *(moves.Choose, moves.Read, moves.Hint, moves.Judge, moves.Award, moves.GiveUp),
            *(moves.Buzz, moves.Answer, moves.Pass),
        ),
        correction=moves.OverruleWinner,
        board=views.AficionadoBoard,
        you=views.AficionadoYou,
        turn=views.AficionadoTurn,
        recap=views.AficionadoRecap,
        details=views.AficionadoDetails,
    )
    deck_format = FORMAT
    columns = (*recap.COLUMNS, "part1", "part2", "part3", "solution", "attempts")

    arrange = staticmethod(Cards)
    board = staticmethod(visibility.board)
    secrets = staticmethod(visibility.secrets)
    erase = staticmethod(erasure.erase)
    dealt = staticmethod(freshness.dealt)
    mark = staticmethod(answering.mark)

    def options(self, choices: Mapping[str, Any]) -> Options:
        if choices.get("narrator"):
            choices = {**choices, "answers": "typed"}
        if choices.get("answers") == "typed":
            choices = {"answer_seconds": TYPED_ANSWER_SECONDS, **choices}
        return super().options(choices)

    def seat_range(self, options: views.AficionadoOptions) -> range:
        seats = super().seat_range(options)
        return range(1, seats.stop) if options.narrator else seats

    def check_deck(self, ctx: AficionadoContext) -> None:
        dealing.playable_sides(ctx)

    def oldest_format(self, state: State | None, ctx: AficionadoContext) -> int:
        return 2 if ctx.options.narrator else 1

    def start(self, first: PlayerId, seen: Seen, ctx: AficionadoContext) -> Step[State]:
        return Step(dealing.set_up(first, seen, ctx))

    def leave(self, state: State, player: PlayerId, ctx: AficionadoContext) -> Step[State]:
        if player == state.reader:
            return Step(reading.set_aside(state, ctx))
        had_floor = state.reading is not None and state.reading.floor == player
        if had_floor or state.phase is Phase.OPEN:
            return answering.reopen(state, ctx)
        return Step(state)

    def play(
        self, state: State, player: PlayerId | None, move: Move, ctx: AficionadoContext
    ) -> Step[State]:
        assert player
        if player == state.reader:
            return _readers_move(state, move, ctx)
        if ctx.options.narrator:
            return narration.play(state, player, move, ctx)
        match move:
            case moves.Buzz():
                return answering.buzz(state, player, ctx)
            case moves.Answer():
                return answering.answer(state, player, move.text, ctx)
            case moves.Pass():
                return answering.pass_(state, player, ctx)
        raise NotYourTurn(f"Only the reader may {move.name()}.")

    def overrule(
        self, state: State, fix: moves.OverruleWinner, ctx: AficionadoContext
    ) -> Step[State]:
        if fix.reads_next:
            raise Invalid({"reads_next": "The next reader is dealt a card; leave this out."})
        return answering.overrule(state, fix.player, ctx)

    def time_out(self, state: State, ctx: AficionadoContext, skipped: bool) -> Step[State]:
        match state.phase:
            case Phase.READING | Phase.OPEN if ctx.options.narrator:
                return narration.time_out(state, ctx, skipped)
            case Phase.CHOOSING | Phase.READING:
                return reading.lapse(state, ctx, skipped)
            case Phase.OPEN:
                return answering.give_up(state, ctx)
            case Phase.ANSWERING | Phase.JUDGING:
                assert state.reading
                return answering.rule(state, state.reading.near_miss, False, ctx)
            case Phase.REVEALING:
                return Step(answering.end_reveal(state, ctx))
            case Phase.RESHUFFLING:
                return Step(dealing.reshuffle(state, ctx))

    def resume(self, state: State, ctx: AficionadoContext) -> Step[State]:
        """Teams may have changed in the pause, and left nobody to answer."""
        state = replace(state, lapsed=(), unheeded=0)
        return answering.reopen(state, ctx) if state.phase is Phase.OPEN else Step(state)

    def wait(self, state: State, options: views.AficionadoOptions) -> Wait:
        match state.phase:
            case Phase.READING if options.narrator:
                return Wait(state.turn, state.phase, None)
            case Phase.CHOOSING | Phase.READING:
                return Wait(state.turn, state.phase, options.read_seconds)
            case Phase.OPEN:
                return Wait(state.turn, state.phase, options.buzz_seconds)
            case Phase.ANSWERING | Phase.JUDGING:
                return Wait(state.turn, state.phase, options.answer_seconds)
            case Phase.REVEALING:
                return Wait(state.turn, state.phase, options.reveal_seconds, Awaited.REVEAL)
            case Phase.RESHUFFLING:
                return Wait(state.turn, state.phase, 0, Awaited.RESHUFFLE)

    def opening(self, state: State, ctx: AficionadoContext) -> Opening | None:
        between_turns = state.phase in (Phase.REVEALING, Phase.RESHUFFLING)
        return None if between_turns else Opening(state.reader)

    def wake_ups(self, state: State, ctx: AficionadoContext) -> Iterable[WakeUp]:
        return narration.wake_ups(state, ctx) if ctx.options.narrator else ()

    def unless_bots(self, cards: Cards, /) -> Refusal:
        return NoBots("Aficionado has no bots; to play with few people, set the option narrator.")

    def awaited(self, state: State, ctx: AficionadoContext) -> Iterable[PlayerId]:
        needed = {"choose", "read", "judge"} | (set() if ctx.options.narrator else {"answer"})
        return (player for player in ctx.present if needed & {*self.actions(state, player, ctx)})

    def actions(
        self, state: State, player: PlayerId | None, ctx: AficionadoContext
    ) -> tuple[str, ...]:
        assert player
        return visibility.actions(state, player, ctx)

    def row(self, turn: views.AficionadoTurn, names: Mapping[str, str]) -> CsvRow:
        parts = {f"part{number}": part for number, part in enumerate(turn.parts, 1)}
        attempts = "; ".join(
            ": ".join(filter(None, [names[credit.author(tried)], tried.text]))
            for tried in turn.attempts
        )
        return {**recap.row(turn, names), **parts, "solution": turn.solution, "attempts": attempts}


def _readers_move(state: State, move: Move, ctx: AficionadoContext) -> Step[State]:
    match move:
        case moves.Choose():
            return reading.choose(state, move.riddle, ctx)
        case moves.Read():
            return reading.read(state, move.part, ctx)
        case moves.Hint():
            return reading.hint(state, move.text, ctx)
        case moves.Judge():
            return answering.judge(state, move.player, move.correct, ctx)
        case moves.Award():
            return answering.award(state, move.player, ctx)
        case moves.GiveUp():
            return answering.give_up(state, ctx)
    raise NotYourTurn("The reader sits out their own riddle.")


GAME = Aficionado()
