"""The printed Affinity's own requests. It shares `joker` and its correction with its namesake."""

from gamenight.games.affinity.views import Emotion
from gamenight.games.affinity_box import rules
from gamenight_api.rehearsal import Rehearsal
from gamenight_api.schemas.actions import MoveSchema
from gamenight_api.schemas.games.affinity import emotion


class ReadySchema(MoveSchema):
    """Printed Affinity: everyone has composed."""

    builds = rules.Ready


class RecordSchema(MoveSchema):
    """Printed Affinity: settle the sentence at the totem."""

    builds = rules.Record
    example = {"emotion": "sad", "guess": "fun"}
    guess = emotion("What the totem holder guessed.")
    emotion = emotion("The card that the author showed.")


EXAMPLE_OPTIONS = {"harmony_goal": 12, "family": True}


def rehearse(game: Rehearsal) -> None:
    game.send(None, rules.Ready())
    game.send(None, rules.Record(emotion=Emotion.SAD, guess=Emotion.FUN))
