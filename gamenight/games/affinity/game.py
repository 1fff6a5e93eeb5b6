"""Affinity, behind the `Game` protocol."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from gamenight.games.affinity import (
    bots,
    dealing,
    moves,
    race,
    recap,
    rules,
    totem,
    views,
    visibility,
)
from gamenight.games.affinity.cards import Cards
from gamenight.games.affinity.deck_format import FORMAT
from gamenight.games.affinity.race import AnyRace, Phase, RaceContext
from gamenight.games.affinity.state import AffinityContext, State
from gamenight.games.game import (
    AnswerKey,
    Awaited,
    CrowdAnswer,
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
from gamenight.games.refusals import Invalid, NoBots, NotYourTurn, Refusal, require_phase
from gamenight.games.views import PlayerId, Recap, TableScore, You

RaceOptions = TypeVar("RaceOptions", bound=views.TrackOptions)


class RaceGame(Game[RaceOptions, AnyRace]):
    """What holds whoever deals the cards."""

    counted = "sentence"

    def options(self, choices: Mapping[str, Any]) -> views.TrackOptions:
        options = super().options(choices)
        assert isinstance(options, views.TrackOptions)
        race.check_options(options)
        return options

    def seat_range(self, options: RaceOptions) -> range:
        return race.SEATS

    def overrule(self, state: AnyRace, fix: moves.OverruleGuess, ctx: RaceContext) -> Step[AnyRace]:
        return race.overrule(state, fix.emotion, ctx)

    def opening(self, state: AnyRace, ctx: RaceContext) -> Opening | None:
        """While the table composes, the reader is whoever will guess first."""
        if state.phase is Phase.REVEALING or not (reader := totem.holder(state, ctx)):
            return None
        if state.phase is Phase.COMPOSING:
            return Opening(reader)
        author = state.unread[0]
        return Opening(
            reader, views.AffinityDetails(author=author, text=self.text_by(author, state, ctx))
        )

    def text_by(self, author: PlayerId, state: AnyRace, ctx: RaceContext) -> str | None:
        """Their sentence, if we know it."""
        return None

    def is_waiting(self, state: AnyRace, player: PlayerId) -> bool:
        return player not in state.playing

    def points(self, state: AnyRace) -> Mapping[PlayerId, int]:
        return state.understood

    def scores(self, state: AnyRace, ctx: RaceContext) -> tuple[TableScore, ...]:
        return (
            TableScore("harmony", "Harmony", state.harmony, ctx.options.harmony_goal),
            TableScore("discord", "Discord", state.discord, ctx.options.discord_goal),
        )

    def recap(self, turns: Sequence[views.Guessed], ctx: RaceContext) -> Recap:
        return recap.story(self.shapes.recap, turns, ctx)

    def require_dealt_in(self, state: AnyRace, player: PlayerId) -> None:
        if self.is_waiting(state, player):
            raise NotYourTurn("You come in at the next round.")


class Affinity(RaceGame[views.AffinityOptions, State]):
    id = "affinity"
    rank = 1
    shapes = Shapes(
        options=views.AffinityOptions,
        state=State,
        moves=(moves.Compose, moves.Vote, moves.Guess, moves.Joker, moves.Swap),
        correction=moves.OverruleGuess,
        board=views.AffinityBoard,
        you=views.AffinityYou,
        turn=views.AffinityTurn,
        recap=views.AffinityRecap,
        details=views.AffinityDetails,
    )
    deck_format = FORMAT
    columns = (*recap.COLUMNS, "text", "votes", "guessed_by")

    arrange = staticmethod(Cards)
    check_deck = staticmethod(dealing.check_deck)
    leave = staticmethod(rules.leave)
    time_out = staticmethod(rules.time_out)
    resume = staticmethod(rules.resume)
    board = staticmethod(visibility.board)
    secrets = staticmethod(visibility.secrets)

    def oldest_format(self, state: State | None, ctx: AffinityContext) -> int:
        return 2 if (state.sifted if state else dealing.is_sifted(ctx)) else 1

    def start(self, first: PlayerId, seen: Seen, ctx: AffinityContext) -> Step[State]:
        return Step(dealing.set_up(first, ctx))

    def play(
        self, state: State, player: PlayerId | None, move: Move, ctx: AffinityContext
    ) -> Step[State]:
        assert player
        self.require_dealt_in(state, player)
        if not ctx.seat(player).bot:
            state = replace(state, attended=True, deserted=False)
        match move:
            case moves.Compose():
                return rules.compose(state, player, (move.beginning, move.middle, move.end), ctx)
            case moves.Vote():
                return rules.vote(state, player, move.emotion, ctx)
            case moves.Guess():
                return rules.guess(state, player, move.emotion, ctx)
            case moves.Joker():
                return rules.joker(state, player, move.cards, ctx)
        assert isinstance(move, moves.Swap)
        return rules.swap(state, player, move.cards, ctx)

    def overrule(self, state: State, fix: moves.OverruleGuess, ctx: RaceContext) -> Step[State]:
        """A guess that the votes did not make is the totem holder's."""
        if state.last and state.last.guess != fix.emotion:
            state = replace(state, last=replace(state.last, by_vote=False))
        return super().overrule(state, fix, ctx)

    def wait(self, state: State, options: views.AffinityOptions) -> Wait:
        match state.phase:
            case Phase.COMPOSING:
                return Wait(state.turn, state.phase, options.compose_seconds)
            case Phase.GUESSING:
                return Wait(state.turn, state.phase, options.guess_seconds)
            case Phase.REVEALING:
                return Wait(state.turn, state.phase, options.reveal_seconds, Awaited.REVEAL)
            case Phase.RESHUFFLING:
                return Wait(state.turn, state.phase, 0, Awaited.RESHUFFLE)

    def text_by(self, author: PlayerId, state: State, ctx: Any) -> str:
        return rules.sentence_text(state.sentences[author], ctx)

    def wake_ups(self, state: State, ctx: AffinityContext) -> Iterator[WakeUp]:
        if paces := {seat.id: seat.pace for seat in ctx.seats if seat.pace is not None}:
            board = visibility.board(state, ctx)
            people = [player for player in state.playing if player not in paces]
            for bot, pace in paces.items():
                asker = You(bot, False, visibility.actions(state, bot, ctx))
                you = visibility.secrets(state, asker, ctx)
                yield from bots.plans(board, you, people, pace, ctx.cards)

    def unless_bots(self, cards: Cards, /) -> Refusal | None:
        if cards.suits_bots:
            return None
        return NoBots(
            "Bots need a deck in which half of each part's cards have feelings; "
            "play a built-in one, or with no bots."
        )

    def awaited(self, state: State, ctx: AffinityContext) -> Iterable[PlayerId]:
        if state.phase is Phase.COMPOSING:
            return (player for player in state.playing if player not in state.sentences)
        return filter(None, [totem.holder(state, ctx)] if state.phase is Phase.GUESSING else [])

    def mark(self, state: State, answer: CrowdAnswer, ctx: AffinityContext) -> str:
        if answer.emotion not in ctx.options.emotions or answer.text is not None:
            raise Invalid(
                {"emotion": f"Send one of {', '.join(ctx.options.emotions)}, and no text."}
            )
        require_phase(state.phase, Phase.GUESSING)
        return answer.emotion

    def answer_key(self, turn: views.AffinityTurn, options: views.AffinityOptions) -> AnswerKey:
        return AnswerKey(turn.emotion, options.emotions)

    def actions(
        self, state: State, player: PlayerId | None, ctx: AffinityContext
    ) -> tuple[str, ...]:
        assert player
        return visibility.actions(state, player, ctx)

    def row(self, turn: views.AffinityTurn, names: Mapping[str, str]) -> CsvRow:
        votes = (f"{names[voter]}: {names.get(vote, vote)}" for voter, vote in turn.votes.items())
        guesser = names.get("the table", "the table") if turn.by_vote else names[turn.reader]
        return recap.row(turn, names) | {
            "text": turn.text,
            "votes": "; ".join(votes),
            "guessed_by": guesser if turn.guess else "",
        }


GAME = Affinity()
