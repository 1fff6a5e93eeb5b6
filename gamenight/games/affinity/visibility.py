"""What each viewer sees of Affinity. Every field is named, so a new secret stays hidden."""

from collections.abc import Iterable

from gamenight.games.affinity import rules, totem
from gamenight.games.affinity.race import Phase
from gamenight.games.affinity.state import AffinityContext, State
from gamenight.games.affinity.views import AffinityBoard, AffinityYou, Card, Sentence
from gamenight.games.views import PlayerId, You


def actions(state: State, player: PlayerId, ctx: AffinityContext) -> tuple[str, ...]:
    if player not in state.playing:
        return ()
    moves = []
    if state.phase is Phase.COMPOSING and player not in state.sentences:
        moves.append("compose")
    if state.phase is Phase.GUESSING and player != state.unread[0]:
        moves.append("vote")
        if player == totem.holder(state, ctx):
            moves.append("guess")
    if state.jokers:
        moves.append("joker")
    if rules.may_swap(player, ctx):
        moves.append("swap")
    return tuple(moves)


def board(state: State, ctx: AffinityContext) -> AffinityBoard:
    return AffinityBoard(
        *totem.tracks(state, ctx),
        composed=tuple(player for player in state.playing if player in state.sentences),
        sentence=None if state.result else _sentence(state, ctx),
        last=state.last,
    )


def secrets(state: State | None, you: You, ctx: AffinityContext) -> AffinityYou:
    if state is None or you.player is None or you.player not in state.playing:
        return AffinityYou(you.player, you.host, you.actions)
    return AffinityYou(
        you.player,
        you.host,
        you.actions,
        emotion=state.emotions[you.player],
        hand=ctx.cards.hand(state.hands[you.player]),
        sentence=_cards(state.sentences.get(you.player, ()), ctx) or None,
    )


def _sentence(state: State, ctx: AffinityContext) -> Sentence | None:
    if state.phase is Phase.GUESSING:
        cards = state.sentences[state.unread[0]]
        text = rules.sentence_text(cards, ctx)
        return Sentence(state.unread[0], text, _cards(cards, ctx), state.votes)
    if state.phase is Phase.REVEALING and (last := state.last):
        return Sentence(last.author, last.text, _cards(state.revealed, ctx), last.votes)
    return None


def _cards(ids: Iterable[str], ctx: AffinityContext) -> tuple[Card, ...]:
    return tuple(map(ctx.cards.faces.__getitem__, ids))
