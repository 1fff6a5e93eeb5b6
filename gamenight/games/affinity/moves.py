"""What Affinity's players send, and how it can be refused."""

from typing import ClassVar

from gamenight.games.affinity.views import Emotion
from gamenight.games.game import Correction, Move
from gamenight.games.refusals import Refusal


class Compose(Move, frozen=True, tag="compose"):
    beginning: str
    middle: str
    end: str


class Vote(Move, frozen=True, tag="vote"):
    emotion: Emotion


class Guess(Move, frozen=True, tag="guess"):
    emotion: Emotion


class Joker(Move, frozen=True, tag="joker"):
    any_turn: ClassVar[bool] = True
    cards: tuple[str, ...] = ()


class Swap(Move, frozen=True, tag="swap"):
    any_turn: ClassVar[bool] = True
    cards: tuple[str, ...]


class OverruleGuess(Correction, frozen=True, tag="overrule_guess"):
    emotion: Emotion


class AlreadyComposed(Refusal, code="already_composed"):
    """A player composes once a round."""


class CardNotInHand(Refusal, code="card_not_in_hand"):
    """The card is not in the player's hand, or is of another part."""


class NoJokers(Refusal, code="no_jokers"):
    """The team has spent its three jokers."""


class NotAChild(Refusal, code="not_a_child"):
    """Only a child in a family game swaps cards for free."""
