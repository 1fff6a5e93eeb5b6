"""Aficionado's requests."""

from gamenight.games.aficionado import moves
from gamenight.games.aficionado.state import PARTS
from gamenight.sessions.controls import Skip
from gamenight.sessions.texts import LINE_LENGTH
from gamenight_api.rehearsal import Rehearsal
from gamenight_api.schemas.actions import CorrectionSchema, MoveSchema
from gamenight_api.schemas.fields import Flag, Id, Text, Whole


class ChooseSchema(MoveSchema):
    """Aficionado: the reader picks a riddle, and only then sees its solution."""

    builds = moves.Choose
    example = {"riddle": "p4el6w"}
    riddle = Id("One of `you.riddles`.", required=True)


class ReadSchema(MoveSchema):
    """Aficionado: the reader makes the next part public. The third opens the buzzers."""

    builds = moves.Read
    example = {"part": 1}
    part = Whole("The part after the last one in `board.parts`.", 1, PARTS, required=True)


class HintSchema(MoveSchema):
    """Aficionado: the reader gives a public hint, up to five a riddle."""

    builds = moves.Hint
    example = {"text": "Think of a farm."}
    text = Text("Left out, the riddle's own hint is given.", LINE_LENGTH, allow_none=True)


class BuzzSchema(MoveSchema):
    """Aficionado: take the floor. Exactly one of any number of simultaneous buzzes does."""

    builds = moves.Buzz


class AnswerSchema(MoveSchema):
    """Aficionado: the floor types an answer; with a narrator, anyone who is still in."""

    builds = moves.Answer
    example = {"text": "A little lamb catches the worm with one stone."}
    text = Text("The three endings, end to end.", LINE_LENGTH, required=True)


class JudgeSchema(MoveSchema):
    """Aficionado: the reader rules on a spoken answer, or on a typed near miss."""

    builds = moves.Judge
    example = {"player": "p2", "correct": True}
    player = Id("`board.floor`, so that a double tap cannot fall on the next one.", required=True)
    correct = Flag("Whether the answer was exactly right.", required=True)


class AwardSchema(MoveSchema):
    """Aficionado: a player called out the right answer, or typed one that was marked wrong."""

    builds = moves.Award
    example = {"player": "p2"}
    player = Id("Anyone present but the reader.", required=True)


class PassSchema(MoveSchema):
    """Aficionado: drop out of this riddle, with your team if you have one."""

    builds = moves.Pass


class GiveUpSchema(MoveSchema):
    """Aficionado: nobody found the riddle."""

    builds = moves.GiveUp


class OverruleWinnerSchema(CorrectionSchema):
    """Aficionado: correct the winner in `board.last`. By default, the reader stays."""

    builds = moves.OverruleWinner
    example = {"player": "p3"}
    player = Id("Who found the riddle; null for nobody.", required=True, allow_none=True)
    reads_next = Flag(
        "For `aficionado-box`, after a mis-tap: also make the reader whoever would have been."
    )


EXAMPLE_OPTIONS = {
    "target": 2,
    "read_seconds": None,
    "buzz_seconds": None,
    "answer_seconds": None,
    "reveal_seconds": 0,
}


def rehearse(game: Rehearsal) -> None:
    game.send("p1", moves.Choose(game.you("p1").riddles[1].id))
    for part in (1, 2, 3):
        game.send("p1", moves.Read(part))
    game.send("p1", moves.GiveUp())
    game.send(None, Skip())
    game.send("p1", moves.Choose(game.you("p1").riddles[0].id))
    game.send("p1", moves.Read(1))
