"""How a session refuses a request, whatever its game."""

from gamenight.games.refusals import Refusal


class Unauthorized(Refusal, code="unauthorized"):
    """A token is needed, or the one given is wrong or no longer works."""


class Forbidden(Refusal, code="forbidden"):
    """The token is of the wrong kind."""


class NotFound(Refusal, code="not_found"):
    """There is no such thing, or it was deleted or has expired."""


class StaleTurn(Refusal, code="stale_turn"):
    """The `turn` named has passed, or the `version` that an `undo` named."""


class StaleWait(Refusal, code="stale_wait"):
    """The `wait` named has passed."""


class Paused(Refusal, code="paused"):
    """The game is paused."""


class NoTimer(Refusal, code="no_timer"):
    """There is no timer to extend."""


class NameTaken(Refusal, code="name_taken"):
    """Someone at the table, or a guest of the night, has that name."""


class TableFull(Refusal, code="table_full"):
    """The table has no free place."""


class Locked(Refusal, code="locked"):
    """The table takes no new players, or the night no new guests."""


class Removed(Refusal, code="removed"):
    """The host erased this `guest` from the table, or from the night."""


class TooFewPlayers(Refusal, code="too_few_players"):
    """The game needs more players, or more teams."""


class TooManyPlayers(Refusal, code="too_many_players"):
    """The table is too large for the game."""


class BadTeams(Refusal, code="bad_teams"):
    """The players cannot make two or more teams of two or three."""


class AudienceFull(Refusal, code="audience_full"):
    """The table has as large an audience as one can have."""


class SessionFull(Refusal, code="session_full"):
    """The session has had as many turns, changes or bytes as one can hold."""
