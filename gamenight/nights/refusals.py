"""How a night refuses a request."""

from gamenight.games.refusals import Refusal


class NightFull(Refusal, code="night_full"):
    """The night has as many sessions, or as many guests, as one can hold."""


class RoundInPlay(Refusal, code="round_in_play"):
    """A game of the last round is still under way."""


class SatTogether(Refusal, code="sat_together"):
    """The two guests sat at one table, so they are two people."""
