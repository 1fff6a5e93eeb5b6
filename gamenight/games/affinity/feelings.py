"""What a sentence suggests, going by its cards' feelings. It is all that a bot knows of words."""

from collections.abc import Mapping, Sequence
from itertools import product

from gamenight.games.affinity.views import Card, Emotion, Hand
from gamenight.games.piles import shuffled

# By card: its feelings, or its evidence.
Rated = Mapping[str, Mapping[Emotion, float]]


def best_sentence(
    hand: Hand, meant: Emotion, in_play: Sequence[Emotion], rated: Rated
) -> tuple[Card, Card, Card]:
    """The one in which the emotion stands furthest above its nearest rival."""

    def clarity(cards: Sequence[Card]) -> tuple[float, float]:
        felt = _felt(cards, in_play, rated)
        own = felt.pop(meant)
        return own - max(felt.values()), own

    return max(product(hand.beginning, hand.middle, hand.end), key=clarity)


def reading(cards: Sequence[Card], in_play: Sequence[Emotion], evidence: Rated) -> Emotion:
    """The likeliest emotion. The cards themselves break a tie, so that no emotion is favoured."""
    felt = _felt(cards, in_play, evidence)
    return max(shuffled(in_play, "".join(card.id for card in cards)), key=felt.__getitem__)


def _felt(cards: Sequence[Card], in_play: Sequence[Emotion], rated: Rated) -> dict[Emotion, float]:
    return {emotion: sum(rated[card.id].get(emotion, 0) for card in cards) for emotion in in_play}
