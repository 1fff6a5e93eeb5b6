"""What a route knows of the request in hand."""

import re
from typing import cast

from flask import Flask, Request, current_app, request
from werkzeug.local import LocalProxy

from gamenight.games.refusals import Invalid
from gamenight.service.callers import Caller, Role
from gamenight.service.commit.limits import Toll
from gamenight.service.commit.writes import Write
from gamenight.service.service import Service
from gamenight.sessions.refusals import Unauthorized
from gamenight_api.addresses import address_of
from gamenight_api.lines import Place

KEY_PATTERN = r"^[ -~]{16,128}$"

_BEARER = re.compile(r"bearer +(\S+) *", re.IGNORECASE)
_KEY = re.compile(KEY_PATTERN)
_QUOTED = re.compile(r'"((?:[^"\\]|\\["\\])+)"')
_ESCAPE = re.compile(r"\\(.)")


class Call(Request):
    """A request, with what its guard has learnt of it."""

    place: Place
    caller: Caller
    toll: Toll

    def identify(self, role: Role) -> None:
        """Read the token, once, for a route that asks for this role."""
        self.caller = Caller.of(role, _token(self.environ), service().settings, address())
        self.toll = Toll(service(), self.caller.token)


# Flask's proxies take four calls for each attribute.
call = cast("LocalProxy[Call]", request)._get_current_object
_app = cast("LocalProxy[Flask]", current_app)._get_current_object


def service() -> Service:
    found: Service = _app().extensions["gamenight"]
    return found


def caller() -> Caller:
    return call().caller


def write(body: object = None) -> Write:
    """This request as a write. Its key counts for one caller on one route."""
    asked = call()
    key = asked.environ.get("HTTP_IDEMPOTENCY_KEY") if asked.method == "POST" else None
    if key is not None and not (_KEY.match(key) or _KEY.match(_unquoted(key))):
        raise Invalid({"Idempotency-Key": "Use 16 to 128 random ASCII characters."})
    route, erases = asked.environ["PATH_INFO"], asked.method == "DELETE"
    return Write(asked.caller, asked.toll, route, key and _unquoted(key), body, erases)


def token_given_by(write: Write) -> str:
    """A guest who sent their token gets the same one back."""
    return write.token if write.minted else str(_token(call().environ))


def address() -> str:
    return address_of(call().environ, service().settings.trusted_proxies)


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
