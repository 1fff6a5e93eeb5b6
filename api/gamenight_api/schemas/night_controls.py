"""The controls of a night."""

from gamenight.nights import controls
from gamenight.sessions.texts import LINE_LENGTH
from gamenight_api.schemas.fields import Schema, Text


class StartSchema(Schema):
    """Start every lobby that can start."""

    builds = controls.Start


class PauseSchema(Schema):
    """Pause every game that is playing, and the round's clock."""

    builds = controls.Pause


class ResumeSchema(Schema):
    """Resume every paused game that can go on, and the round's clock."""

    builds = controls.Resume


class EndSchema(Schema):
    """Stop every game under way, with nobody winning. Points already won still count."""

    builds = controls.End


class AnnounceSchema(Schema):
    """Show a line on the TV, and to every guest."""

    builds = controls.Announce
    example = {"text": "Pizza is here"}
    text = Text("Null clears it.", LINE_LENGTH, required=True, allow_none=True)


class LockSchema(Schema):
    """Refuse new guests, by any code, but those whom the host adds."""

    builds = controls.Lock


class UnlockSchema(Schema):
    """Take new guests again."""

    builds = controls.Unlock


class FinishSchema(Schema):
    """Show the podium, and seat no more rounds. It stops no game."""

    builds = controls.Finish


class ReopenSchema(Schema):
    """Take `finish` back."""

    builds = controls.Reopen
