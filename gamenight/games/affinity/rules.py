"""A round of Affinity: composing, discussing, guessing."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from gamenight.games.affinity import dealing, race, totem
from gamenight.games.affinity.cards import Part
from gamenight.games.affinity.moves import AlreadyComposed, CardNotInHand, NotAChild
from gamenight.games.affinity.race import Phase
from gamenight.games.affinity.state import AffinityContext, State
from gamenight.games.affinity.views import AffinityDetails, AffinityTurn, Emotion
from gamenight.games.game import Step
from gamenight.games.refusals import Invalid, NotYourTurn, require_phase
from gamenight.games.views import PlayerId

Value = TypeVar("Value")


def compose(
    state: State, player: PlayerId, cards: tuple[str, ...], ctx: AffinityContext
) -> Step[State]:
    """One card of each part, in secret."""
    require_phase(state.phase, Phase.COMPOSING)
    if player in state.sentences:
        raise AlreadyComposed("You have composed in this round; wait for the others.")
    for part, card in zip(Part, cards, strict=True):
        if card not in state.hands[player] or ctx.cards.by_id[card].part is not part:
            raise CardNotInHand(f"Take the {part} from you.hand.{part}.")
    state = dealing.discard(state, player, cards)
    return Step(_read_when_ready(replace(state, sentences=state.sentences | {player: cards}), ctx))


def vote(state: State, player: PlayerId, emotion: Emotion, ctx: AffinityContext) -> Step[State]:
    """Everyone discusses, but the author."""
    race.require_in_play(emotion, ctx)
    require_phase(state.phase, Phase.GUESSING)
    if player == state.unread[0]:
        raise NotYourTurn("The author stays silent while the others discuss.")
    return Step(replace(state, votes=state.votes | {player: emotion}), AffinityDetails(emotion))


def guess(state: State, player: PlayerId, emotion: Emotion, ctx: AffinityContext) -> Step[State]:
    """The totem holder has the last word."""
    race.require_in_play(emotion, ctx)
    require_phase(state.phase, Phase.GUESSING)
    if player != totem.holder(state, ctx):
        raise NotYourTurn("Only the totem holder guesses; send a vote instead.")
    return _reveal(state, emotion, ctx)


def joker(
    state: State, player: PlayerId, cards: Sequence[str], ctx: AffinityContext
) -> Step[State]:
    _require_cards(cards)
    return _exchange(race.spend_joker(state), player, cards, ctx)


def swap(state: State, player: PlayerId, cards: Sequence[str], ctx: AffinityContext) -> Step[State]:
    """Children change the cards that they do not understand."""
    _require_cards(cards)
    if not may_swap(player, ctx):
        raise NotAChild("Only a child in a family game swaps for free; use a joker instead.")
    return _exchange(state, player, cards, ctx)


def may_swap(player: PlayerId, ctx: AffinityContext) -> bool:
    return ctx.options.family and ctx.seat(player).child


def time_out(state: State, ctx: AffinityContext, skipped: bool) -> Step[State]:
    match state.phase:
        case Phase.COMPOSING if not state.sentences or (not skipped and _only_bots(state, ctx)):
            return Step(replace(state, deserted=True), idle=True)
        case Phase.COMPOSING:
            return Step(_clear_table(totem.begin_reading(state, state.sentences, ctx)))
        case Phase.GUESSING:
            deserted = not skipped and not state.attended
            if deserted and state.deserted:
                return Step(state, idle=True)
            voted = leading(state.votes.values())
            return _reveal(replace(state, deserted=deserted), voted, ctx, voted is not None)
        case Phase.REVEALING:
            return Step(_clear_table(totem.next_sentence(state, ctx)))
        case Phase.RESHUFFLING:
            return Step(dealing.new_round(state, ctx))


def resume(state: State, ctx: AffinityContext) -> Step[State]:
    """A round in which no person composed starts over, with anyone who was waiting."""
    if state.deserted and state.phase is Phase.COMPOSING:
        hands = {
            player: hand + state.sentences.get(player, ()) for player, hand in state.hands.items()
        }
        state = dealing.deal_in(replace(state, hands=hands, sentences={}), ctx)
    return Step(replace(state, deserted=False))


def leave(state: State, player: PlayerId, ctx: AffinityContext) -> Step[State]:
    after = replace(
        totem.leave(state, player, ctx),
        hands=_without(state.hands, player),
        emotions=_without(state.emotions, player),
        sentences=_without(state.sentences, player),
        votes=_without(state.votes, player),
    )
    if after.phase is Phase.COMPOSING:
        return Step(_read_when_ready(after, ctx))
    return Step(after if after.turn == state.turn else _clear_table(after))


def sentence_text(cards: Sequence[str], ctx: AffinityContext) -> str:
    return " ".join(ctx.cards.by_id[card].text for card in cards)


def leading(votes: Iterable[Emotion]) -> Emotion | None:
    match Counter(votes).most_common(2):
        case [(emotion, _)]:
            return emotion
        case [(emotion, most), (_, second)] if most > second:
            return emotion
    return None


def _only_bots(state: State, ctx: AffinityContext) -> bool:
    return not state.attended and all(ctx.seat(author).bot for author in state.sentences)


def _read_when_ready(state: State, ctx: AffinityContext) -> State:
    if len(state.sentences) < len(state.playing):
        return state
    return _clear_table(totem.begin_reading(state, state.sentences, ctx))


def _clear_table(state: State) -> State:
    return replace(state, votes={}, attended=False)


def _reveal(
    state: State, guess: Emotion | None, ctx: AffinityContext, by_vote: bool = False
) -> Step[State]:
    author, reader = state.unread[0], totem.holder(state, ctx)
    assert reader
    emotion, text = state.emotions[author], sentence_text(state.sentences[author], ctx)
    turn = AffinityTurn(
        state.turn, author, reader, emotion, guess, guess == emotion, text, state.votes, by_vote
    )
    state = replace(
        race.score(state, turn), phase=Phase.REVEALING, revealed=state.sentences[author]
    )
    return Step(state, AffinityDetails(guess, correct=turn.correct), turn)


def _require_cards(cards: Sequence[str]) -> None:
    if not cards or len(set(cards)) < len(cards):
        raise Invalid({"cards": "Name one or more cards of your hand, each once."})


def _exchange(
    state: State, player: PlayerId, cards: Sequence[str], ctx: AffinityContext
) -> Step[State]:
    if not set(cards) <= set(state.hands[player]):
        raise CardNotInHand("Name only cards that are in you.hand now.")
    return Step(dealing.exchange(state, player, cards, ctx), AffinityDetails(count=len(cards)))


def _without(by_player: Mapping[PlayerId, Value], player: PlayerId) -> dict[PlayerId, Value]:
    return {other: value for other, value in by_player.items() if other != player}
