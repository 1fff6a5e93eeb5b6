"""Who may ask for what."""

from enum import Enum, auto

from gamenight.sessions.refusals import Forbidden, Unauthorized
from gamenight.sessions.table import Table, Viewer


class Role(Enum):
    ANYONE = auto()
    # A player or the host.
    MEMBER = auto()
    # A player, or the host of a game that lets the host play.
    MOVER = auto()
    HOST = auto()

    def require(self, viewer: Viewer, table: Table) -> None:
        if self is Role.ANYONE:
            return
        if viewer.spectator:
            raise Unauthorized("Send a token, as `Authorization: Bearer <token>`.")
        if self is Role.HOST and not viewer.host:
            raise Forbidden("Only the host may do this; use the host's token.")
        if self is Role.MOVER and viewer.host and not table.game.host_plays:
            raise Forbidden("The host has no seat; join, and use that player's token.")
