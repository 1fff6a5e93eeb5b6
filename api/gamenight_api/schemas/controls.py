"""The controls that every game has."""

from gamenight.games.registry import GAMES
from gamenight.sessions import controls
from gamenight_api.schemas.fields import Choice, Id, OptionChoices, Schema, Whole
from gamenight_api.schemas.setup import ANOTHER_GAME, DECK_TOKEN

_WAIT = "The wait that this is meant for; any other gets `stale_wait`."


class StartSchema(Schema):
    """Leave the lobby, and deal."""

    builds = controls.Start
    first = Id("The first totem holder or reader; else seat 1.", allow_none=True)


class PauseSchema(Schema):
    """Keep the time left, and refuse moves."""

    builds = controls.Pause


class ResumeSchema(Schema):
    """Go on. Any player may resume a pause that the host did not ask for."""

    builds = controls.Resume


class ExtendSchema(Schema):
    """Add time to the running timer."""

    builds = controls.Extend
    example = {"seconds": 30}
    seconds = Whole("The time to add.", 1, 3600, required=True)
    wait = Whole(_WAIT, 0, allow_none=True)


class SkipSchema(Schema):
    """End the current wait as its timer would, also where there is no timer."""

    builds = controls.Skip
    wait = Whole(_WAIT, 0, allow_none=True)


class UndoSchema(Schema):
    """In a printed box, take back the last move, `skip` or overruling.

    It can be repeated, and can reopen a finished game. `turn` goes back too, and a timer that has
    ended since the move starts over. A join, a leave, a change of team, `end` or a rematch clears
    what can be undone.
    """

    builds = controls.Undo
    version = Whole("The view's `version`; any other gets `stale_turn`.", 0, allow_none=True)


class LockSchema(Schema):
    """Refuse new players."""

    builds = controls.Lock


class UnlockSchema(Schema):
    """Take new players again."""

    builds = controls.Unlock


class EndSchema(Schema):
    """Stop the game, with nobody winning."""

    builds = controls.End


class RematchSchema(Schema):
    """Follow a finished game with a new session, whose view is the reply.

    Seats and tokens are copied once: from then on, change them in the new session. A second
    `rematch` changes nothing, whatever its fields, and gets the same session.
    """

    builds = controls.Rematch
    game = Choice(ANOTHER_GAME, GAMES)
    deck = Id("Null for the language's built-in deck.", allow_none=True)
    deck_token = Id(DECK_TOKEN, allow_none=True)
    options = OptionChoices()
