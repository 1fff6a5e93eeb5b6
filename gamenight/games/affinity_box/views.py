"""What the printed Affinity shows: its namesake's board, without the cards."""

from typing import Annotated

from gamenight.games.affinity.views import Guessed, TrackOptions, Tracks, TracksRecap
from gamenight.games.views import PlayerId, You, about

ID = "affinity-box"


class AffinityBoxOptions(TrackOptions, frozen=True, tag=ID):
    """How a table plays the printed Affinity."""


class AffinityBoxTurn(Guessed, frozen=True, tag=ID):
    """A sentence whose emotion has been shown."""


class AffinityBoxBoard(Tracks, frozen=True, tag=ID):
    """The score of a printed Affinity."""

    author: Annotated[PlayerId | None, about("Whose sentence is at the totem, in `guessing`.")]
    last: AffinityBoxTurn | None


class AffinityBoxYou(You, frozen=True, tag=ID):
    """The caller, at a printed Affinity. Nothing is secret."""


class AffinityBoxRecap(TracksRecap, frozen=True, tag=ID):
    """The story of a printed Affinity so far."""

    turns: tuple[AffinityBoxTurn, ...]
