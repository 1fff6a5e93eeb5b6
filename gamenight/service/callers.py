"""Who is asking, and which request this is."""

import hmac

import msgspec
from msgspec import Struct

from gamenight.service.errors import IdempotencyConflict
from gamenight.service.tokens import derive_token, digest, new_secret
from gamenight.sessions.refusals import Forbidden, Unauthorized
from gamenight.sessions.roles import Role
from gamenight.sessions.table import HOST, SPECTATOR, Table, Viewer
from gamenight.settings import Settings


class Caller(Struct, frozen=True):
    """`token` is a hash."""

    token: str | None = None
    operator: bool = False
    creator: bool = False

    @classmethod
    def of(cls, token: str | None, settings: Settings) -> "Caller":
        if token is None:
            return cls()
        return cls(
            digest(token), _is(token, settings.operator_key), _is(token, settings.create_key)
        )

    def at(self, table: Table, role: Role = Role.ANYONE) -> Viewer:
        viewer = self.seated_at(table)
        if self.creator and role is not Role.ANYONE:
            raise _only_creates()
        if viewer.spectator and self.token and not self.creator:
            raise Unauthorized("That token is not one of this session's, or no longer works.")
        role.require(viewer, table)
        return viewer

    def seated_at(self, table: Table) -> Viewer:
        session = table.session
        if self.token is None:
            return SPECTATOR
        for player in session.players:
            if player.token == self.token:
                return Viewer(player.id)
        hosts = session.link.token, session.night and session.night.token
        return HOST if self.operator or self.token in hosts else SPECTATOR

    def owns(self, token: str, required: bool) -> bool:
        """Whether this is the holder of a night's or a deck's token, or the operator."""
        if self.operator or self.token == token:
            return True
        if self.token and not self.creator:
            raise Unauthorized("That token is not the one that this was created with.")
        if required:
            raise _only_creates() if self.creator else Unauthorized("Send its token.")
        return False


class Receipt(Struct, frozen=True, array_like=True, omit_defaults=True):
    """The stored record of a request that was carried out."""

    body: str
    # What it made, and the salt of the token that it gave.
    made: str = ""
    salt: str = ""


class Request:
    """A write. Its key is the `Idempotency-Key`, or else one of our own for our own retries."""

    def __init__(self, caller: Caller, route: str, key: str | None, body: object = None) -> None:
        self.caller = caller
        self._key = key or new_secret()
        self.id = digest(f"{caller.token} {route} {self._key}", 12)
        self._body = digest(msgspec.json.encode(body, order="sorted"), 6)

    def receipt(self, made: str = "", salt: str = "") -> str:
        return msgspec.json.encode(Receipt(self._body, made, salt)).decode()

    def recognize(self, stored: bytes) -> Receipt:
        receipt = msgspec.json.decode(stored, type=Receipt)
        if receipt.body != self._body:
            raise IdempotencyConflict("This key was sent with another body; use a new key.")
        return receipt

    def token(self, salt: str) -> str:
        return derive_token(self._key, salt)


def _is(token: str, key: str | None) -> bool:
    return key is not None and hmac.compare_digest(digest(token), digest(key))


def _only_creates() -> Forbidden:
    return Forbidden("The creation key only creates; use the token that the creation gave.")
