"""What the printed Aficionado shows: its namesake's scores, without the cards."""

from gamenight.games.aficionado.views import Scoreboard, ScoreOptions, ScoreRecap, Settled
from gamenight.games.views import You

ID = "aficionado-box"


class AficionadoBoxOptions(ScoreOptions, frozen=True, tag=ID):
    """How a table plays the printed Aficionado."""


class AficionadoBoxTurn(Settled, frozen=True, tag=ID):
    """A riddle that was found, or given up."""


class AficionadoBoxBoard(Scoreboard, frozen=True, tag=ID):
    """The score of a printed Aficionado."""

    last: AficionadoBoxTurn | None


class AficionadoBoxYou(You, frozen=True, tag=ID):
    """The caller, at a printed Aficionado. Nothing is secret."""


class AficionadoBoxRecap(ScoreRecap, frozen=True, tag=ID):
    """The story of a printed Aficionado so far."""

    turns: tuple[AficionadoBoxTurn, ...]
