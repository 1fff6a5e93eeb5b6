"""What a route knows of the request in hand."""

import re
from typing import cast

from flask import current_app, g, request

from gamenight.games.refusals import Invalid
from gamenight.service.callers import Caller, Role
from gamenight.service.commit.limits import Toll
from gamenight.service.commit.writes import Write
from gamenight.service.service import Service
from gamenight.sessions.refusals import Unauthorized
from gamenight_api.addresses import address_of

KEY_PATTERN = r"^[ -~]{16,128}$"

_BEARER = re.compile(r"bearer +(\S+) *", re.IGNORECASE)
_KEY = re.compile(KEY_PATTERN)
_QUOTED = re.compile(r'"((?:[^"\\]|\\["\\])+)"')
_ESCAPE = re.compile(r"\\(.)")


def service() -> Service:
    return cast(Service, current_app.extensions["gamenight"])


def identify(role: Role) -> None:
    """Read the request's token, once, for a route that asks for this role."""
    known = Caller.of(role, _token(request.environ), service().settings, address())
    g.caller, g.toll = known, Toll(service(), known.token)


def caller() -> Caller:
    return cast(Caller, g.caller)


def write(body: object = None) -> Write:
    """This request as a write. Its key counts for one caller on one route."""
    environ = request.environ
    key = environ.get("HTTP_IDEMPOTENCY_KEY") if environ["REQUEST_METHOD"] == "POST" else None
    if key is not None and not (_KEY.match(key) or _KEY.match(_unquoted(key))):
        raise Invalid({"Idempotency-Key": "Use 16 to 128 random ASCII characters."})
    erases = environ["REQUEST_METHOD"] == "DELETE"
    return Write(caller(), g.toll, environ["PATH_INFO"], key and _unquoted(key), body, erases)


def token_given_by(write: Write) -> str:
    """A guest who sent their token gets the same one back."""
    return write.token if write.minted else str(_token(request.environ))


def address() -> str:
    return address_of(request.environ, service().settings.trusted_proxies)


def _unquoted(key: str) -> str:
    """The draft standard sends a key as a structured field's string."""
    quoted = _QUOTED.fullmatch(key)
    return _ESCAPE.sub(r"\1", quoted[1]) if quoted else key


def _token(environ: dict[str, str]) -> str | None:
    header = environ.get("HTTP_AUTHORIZATION")
    if header is None:
        return None
    if found := _BEARER.fullmatch(header):
        return found[1]
    raise Unauthorized("Send the token as `Authorization: Bearer <token>`.")
