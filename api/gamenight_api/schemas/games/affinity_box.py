"""The printed Affinity's own requests. It shares `joker` and its correction with its namesake."""

from gamenight.games.affinity_box import rules
from gamenight_api.schemas.actions import MoveSchema
from gamenight_api.schemas.fields import Schema
from gamenight_api.schemas.games.affinity import emotion


class ReadySchema(MoveSchema):
    """Printed Affinity: everyone has composed."""

    command = rules.Ready


class RecordSchema(MoveSchema):
    """Printed Affinity: settle the sentence at the totem."""

    command = rules.Record
    guess = emotion("What the totem holder guessed.")
    emotion = emotion("The card that the author showed.")


SCHEMAS: tuple[type[Schema], ...] = (ReadySchema, RecordSchema)
