"""Affinity, behind the `Game` protocol."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from gamenight.games.affinity import dealing, moves, race, recap, rules, views, visibility
from gamenight.games.affinity.cards import Cards, SentenceCard
from gamenight.games.affinity.deck_format import FORMAT
from gamenight.games.affinity.race import AnyRace, Phase
from gamenight.games.affinity.state import AffinityContext, State
from gamenight.games.game import Awaited, CsvRow, Game, Move, Seen, Shapes, Step, Wait
from gamenight.games.refusals import NotYourTurn
from gamenight.games.views import PlayerId, Result, Turn, You

RaceOptions = TypeVar("RaceOptions", bound=views.TrackOptions)


class RaceGame(Game[RaceOptions, AnyRace]):
    """What holds whoever deals the cards."""

    def options(self, choices: Mapping[str, Any]) -> views.TrackOptions:
        options = super().options(choices)
        assert isinstance(options, views.TrackOptions)
        race.check_options(options)
        return options

    def seat_range(self, options: RaceOptions) -> range:
        return race.SEATS

    def overrule(
        self, state: AnyRace, fix: moves.OverruleGuess, ctx: race.RaceContext
    ) -> Step[AnyRace]:
        return race.overrule(state, fix.emotion, ctx)

    def result(self, state: AnyRace) -> Result | None:
        return state.result

    def last(self, state: AnyRace) -> Turn | None:
        return state.last

    def is_waiting(self, state: AnyRace, player: PlayerId) -> bool:
        return player not in state.playing

    def points(self, state: AnyRace) -> Mapping[PlayerId, int]:
        return state.understood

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
    columns = (*recap.COLUMNS, "text", "votes")

    def arrange(self, cards: Sequence[SentenceCard]) -> Cards:
        return Cards(cards)

    def check_deck(self, ctx: AffinityContext) -> None:
        dealing.check_deck(ctx)

    def start(self, first: PlayerId, seen: Seen, ctx: AffinityContext) -> Step[State]:
        return Step(dealing.set_up(first, ctx))

    def leave(self, state: State, player: PlayerId, ctx: AffinityContext) -> Step[State]:
        return rules.leave(state, player, ctx)

    def play(
        self, state: State, player: PlayerId | None, move: Move, ctx: AffinityContext
    ) -> Step[State]:
        assert player
        self.require_dealt_in(state, player)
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

    def time_out(self, state: State, ctx: AffinityContext, skipped: bool) -> Step[State]:
        return rules.time_out(state, ctx, skipped)

    def resume(self, state: State, ctx: AffinityContext) -> Step[State]:
        return rules.resume(state, ctx)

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

    def actions(
        self, state: State, player: PlayerId | None, ctx: AffinityContext
    ) -> tuple[str, ...]:
        assert player
        return visibility.actions(state, player, ctx)

    def board(self, state: State, ctx: AffinityContext) -> views.AffinityBoard:
        return visibility.board(state, ctx)

    def secrets(self, state: State | None, you: You, ctx: AffinityContext) -> You:
        return visibility.secrets(state, you, ctx)

    def recap(
        self, turns: Sequence[views.AffinityTurn], ctx: AffinityContext
    ) -> views.AffinityRecap:
        return views.AffinityRecap(*recap.figures(turns, ctx), turns=tuple(turns))

    def row(self, turn: views.AffinityTurn, names: Mapping[str, str]) -> CsvRow:
        votes = "; ".join(f"{names[voter]}: {emotion}" for voter, emotion in turn.votes.items())
        return recap.row(turn, names) | {"text": turn.text, "votes": votes}


GAME = Affinity()
