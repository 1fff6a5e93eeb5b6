"""What the audience sends."""

from gamenight.games.game import CrowdAnswer
from gamenight.sessions.texts import LINE_LENGTH
from gamenight_api.schemas.fields import Id, Schema, Text, Whole


class AudienceAnswerSchema(Schema):
    """An answer from the audience: `emotion` or `text`, as the game asks."""

    builds = CrowdAnswer
    turn = Whole("The view's `turn`.", 0, required=True)
    emotion = Id("In Affinity: one of `board.emotions`, for `board.sentence`.")
    text = Text("In Aficionado: the solution.", LINE_LENGTH)
