"""An Affinity game with our cards, secrets and all."""

from gamenight.games.affinity.cards import Cards, Part
from gamenight.games.affinity.race import Race
from gamenight.games.affinity.views import AffinityOptions, AffinityTurn, Emotion
from gamenight.games.context import Context
from gamenight.games.piles import Pile
from gamenight.games.views import PlayerId

AffinityContext = Context[AffinityOptions, Cards]


class State(Race, frozen=True, kw_only=True):
    """The discards are not listed: they are the cards that are nowhere else."""

    piles: dict[Part, Pile]
    # The piles hold only the deck's cards `for_family`. Release 1.0's Family games have them all.
    sifted: bool = False
    hands: dict[PlayerId, tuple[str, ...]] = {}
    emotions: dict[PlayerId, Emotion] = {}
    # This round's sentences, read or not, by author.
    sentences: dict[PlayerId, tuple[str, ...]] = {}
    votes: dict[PlayerId, Emotion] = {}
    last: AffinityTurn | None = None
    # The cards of `last`, which stay on the table even if their author leaves.
    revealed: tuple[str, ...] = ()
    # A person has moved since this sentence was read.
    attended: bool = False
    # The last timer ended with no move from any person.
    deserted: bool = False
