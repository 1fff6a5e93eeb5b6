"""What Aficionado's players send, and how it can be refused."""

from typing import ClassVar

from gamenight.games.game import Correction, Move
from gamenight.games.refusals import Refusal
from gamenight.games.views import PlayerId


class Choose(Move, frozen=True, tag="choose"):
    riddle: str


class Read(Move, frozen=True, tag="read"):
    part: int


class Hint(Move, frozen=True, tag="hint"):
    text: str | None = None


class Buzz(Move, frozen=True, tag="buzz"):
    pass


class Answer(Move, frozen=True, tag="answer"):
    text: str


class Judge(Move, frozen=True, tag="judge"):
    player: PlayerId
    correct: bool


class Award(Move, frozen=True, tag="award"):
    player: PlayerId


class Pass(Move, frozen=True, tag="pass"):
    pass


class GiveUp(Move, frozen=True, tag="give_up"):
    pass


class NotOnCard(Refusal, code="not_on_card"):
    """The riddle is not one of those left on the reader's card."""


class OutOfOrder(Refusal, code="out_of_order"):
    """The parts are read one after another."""


class TooManyHints(Refusal, code="too_many_hints"):
    """The riddle has had its five hints."""


class TooEarly(Refusal, code="too_early"):
    """Nobody speaks before the third part."""


class FloorTaken(Refusal, code="floor_taken"):
    """Someone buzzed first."""


class LockedOut(Refusal, code="locked_out"):
    """The player, or their team, is out of this riddle."""


class NotOnFloor(Refusal, code="not_on_floor"):
    """The player being judged does not hold the floor."""


class OwnRiddle(Refusal, code="own_riddle"):
    """A reader never scores their own riddle."""


class OverruleWinner(Correction, frozen=True, tag="overrule_winner"):
    refusals: ClassVar[tuple[type[Refusal], ...]] = (OwnRiddle,)

    player: PlayerId | None
    reads_next: bool = False
