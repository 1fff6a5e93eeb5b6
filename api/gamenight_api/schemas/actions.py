"""What every game's moves and corrections have."""

from gamenight_api.schemas.fields import Schema, Whole


class MoveSchema(Schema):
    turn = Whole(
        "The turn that this is meant for; any other gets `stale_turn`.", 0, allow_none=True
    )


class CorrectionSchema(Schema):
    turn = Whole("`board.last.turn`; any other gets `stale_turn`.", 0, allow_none=True)
