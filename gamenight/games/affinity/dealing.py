"""Dealing sentence cards and emotions."""

from collections import Counter
from collections.abc import Collection
from itertools import chain

from msgspec.structs import replace

from gamenight.games.affinity import totem
from gamenight.games.affinity.cards import HAND, Cards, Part
from gamenight.games.affinity.state import AffinityContext, State
from gamenight.games.piles import Pile, shuffled
from gamenight.games.refusals import DeckTooSmall
from gamenight.games.views import PlayerId

CARDS_A_PLAYER = HAND + 1
CARDS_AN_EMOTION = 8


def is_sifted(ctx: AffinityContext) -> bool:
    """Whether a deal leaves cards out."""
    return ctx.options.family and ctx.cards.for_family is not ctx.cards


def check_deck(ctx: AffinityContext) -> None:
    needed, sifted = CARDS_A_PLAYER * len(ctx.present), is_sifted(ctx)
    for part, cards in _in_play(sifted, ctx).by_part.items():
        if len(cards) < needed:
            raise DeckTooSmall(
                f"{len(ctx.present)} players need {needed} cards of each part, and the deck has "
                f"{len(cards)} for the {part}{' in a Family game' * sifted}. Use a bigger deck."
            )


def set_up(first: PlayerId, ctx: AffinityContext) -> State:
    cards = _in_play(sifted := is_sifted(ctx), ctx)
    piles = {part: Pile(f"{ctx.seed}:{part}", len(cards.by_part[part])) for part in Part}
    state = State(opener=first, discord=len(ctx.options.expert), piles=piles, sifted=sifted)
    return new_round(state, ctx)


def new_round(state: State, ctx: AffinityContext) -> State:
    """The old sentences are discarded after the draw, so that nobody draws theirs back."""
    state = deal_in(replace(totem.begin_round(state, ctx), emotions={}), ctx)
    return replace(state, sentences={}, votes={}, deserted=False)


def deal_in(state: State, ctx: AffinityContext) -> State:
    """Everyone present gets a full hand, and an emotion if they have none."""
    for player in ctx.present:
        held = Counter(ctx.cards.by_id[card].part for card in state.hands.get(player, ()))
        for part in Part:
            state = _draw(state, player, part, HAND - held[part], ctx)
    cards = Counter(dict.fromkeys(ctx.options.emotions, CARDS_AN_EMOTION))
    pile = shuffled(list((cards - Counter(state.emotions.values())).elements()), ctx.seed)
    emotions = {player: state.emotions.get(player) or pile.pop() for player in ctx.present}
    return replace(state, playing=ctx.present, emotions=emotions)


def exchange(state: State, player: PlayerId, cards: Collection[str], ctx: AffinityContext) -> State:
    """Draw first and discard after, so that the same cards cannot come back."""
    for part, count in Counter(ctx.cards.by_id[card].part for card in cards).items():
        state = _draw(state, player, part, count, ctx)
    return discard(state, player, cards)


def discard(state: State, player: PlayerId, cards: Collection[str]) -> State:
    hand = tuple(card for card in state.hands[player] if card not in cards)
    return replace(state, hands=state.hands | {player: hand})


def _in_play(sifted: bool, ctx: AffinityContext) -> Cards:
    return ctx.cards.for_family if sifted else ctx.cards


def _draw(state: State, player: PlayerId, part: Part, count: int, ctx: AffinityContext) -> State:
    pile, cards = state.piles[part], _in_play(state.sifted, ctx)
    if pile.left < count:
        out = chain(*state.hands.values(), *state.sentences.values())
        without = sorted(cards.place[card] for card in out if cards.by_id[card].part is part)
        pile = Pile(f"{ctx.seed}:{part}:{player}", pile.size, tuple(without))
    places, pile = pile.draw(count)
    hand = (*state.hands.get(player, ()), *(cards.by_part[part][place] for place in places))
    return replace(state, piles=state.piles | {part: pile}, hands=state.hands | {player: hand})
