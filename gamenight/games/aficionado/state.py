"""An Aficionado game with our cards, secrets and all."""

from msgspec import Struct

from gamenight.games.aficionado.cards import Cards, Side
from gamenight.games.aficionado.contest import Contest, Phase
from gamenight.games.aficionado.views import AficionadoOptions, AficionadoTurn, Attempt
from gamenight.games.context import Context
from gamenight.games.piles import Pile
from gamenight.games.views import PlayerId

PARTS = 3

AficionadoContext = Context[AficionadoOptions, Cards]


class NearMiss(Struct, frozen=True):
    """With a narrator, only its author ever sees it. It costs their camp a try."""

    player: PlayerId
    camp: str
    text: str


class Reading(Struct, frozen=True):
    """One riddle in play."""

    riddle: str
    parts_read: int = 0
    hints: tuple[str, ...] = ()
    floor: PlayerId | None = None
    near_miss: str | None = None
    # Who typed the answer being judged, if not the player who buzzed.
    typist: PlayerId | None = None
    locked_out: tuple[str, ...] = ()
    attempts: tuple[Attempt, ...] = ()
    near_misses: tuple[NearMiss, ...] = ()


class State(Contest, frozen=True, kw_only=True):
    phase: Phase = Phase.CHOOSING
    side: Side
    pile: Pile
    # The card in the reader's hand, by its place on this side.
    card: int | None = None
    # Every card dealt in this game, with the places of the riddles chosen on it.
    dealt: dict[int, tuple[int, ...]] = {}
    # How often earlier games played each riddle of this side, if at all.
    worn: dict[str, int] = {}
    # The riddles on the card in hand that are not offered, for there are fresher ones.
    withheld: tuple[str, ...] = ()
    reading: Reading | None = None
    last: AficionadoTurn | None = None
    # Readers who let their timer end since a riddle was last read out.
    lapsed: tuple[PlayerId, ...] = ()
    # How many riddles the narrator has begun since anyone moved.
    unheeded: int = 0
