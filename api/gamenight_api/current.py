"""What a route knows of the request in hand."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import cast

from flask import current_app, g, request

from gamenight.games.refusals import Invalid
from gamenight.service.callers import Caller, Role
from gamenight.service.commit.limits import Toll
from gamenight.service.commit.writes import Write
from gamenight.service.service import Service
from gamenight.sessions.refusals import Unauthorized

KEY_PATTERN = r"^[ -~]{16,128}$"

_BEARER = re.compile(r"bearer +(\S+) *", re.IGNORECASE)
_KEY = re.compile(KEY_PATTERN)


def service() -> Service:
    return cast(Service, current_app.extensions["gamenight"])


def identify(role: Role) -> None:
    """Read the request's token, once, for a route that asks for this role."""
    known = Caller.of(role, _token(request.environ), service().settings)
    g.caller, g.toll = known, Toll(service(), known.token)


def caller() -> Caller:
    return cast(Caller, g.caller)


def write(body: object = None) -> Write:
    """This request as a write. Its key counts for one caller on one route."""
    environ = request.environ
    key = environ.get("HTTP_IDEMPOTENCY_KEY") if environ["REQUEST_METHOD"] == "POST" else None
    if key is not None and not _KEY.match(key):
        raise Invalid({"Idempotency-Key": "Use 16 to 128 random ASCII characters."})
    return Write(caller(), g.toll, environ["PATH_INFO"], key, body)


def token_given_by(write: Write) -> str:
    """A guest who sent their token gets the same one back."""
    return write.token if write.minted else str(_token(request.environ))


def address() -> str:
    """The client's address: the nearest one that is not a trusted proxy's."""
    proxies = service().settings.trusted_proxies
    hop = _parsed(request.remote_addr or "")
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    while hop and any(hop in network for network in proxies) and forwarded:
        if not (further := _parsed(forwarded.pop())):
            break
        hop = further
    # One IPv6 subscriber has a whole /64.
    return str(ip_network((hop, 64), strict=False) if isinstance(hop, IPv6Address) else hop)


def _token(environ: dict[str, str]) -> str | None:
    header = environ.get("HTTP_AUTHORIZATION")
    if header is None:
        return None
    if found := _BEARER.fullmatch(header):
        return found[1]
    raise Unauthorized("Send the token as `Authorization: Bearer <token>`.")


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add the client's port."""
    with_port = re.fullmatch(r"\[(.+)\](?::\d+)?|([\d.]+):\d+", text := text.strip())
    try:
        parsed = ip_address((with_port[1] or with_port[2]) if with_port else text)
    except ValueError:
        return None
    return (isinstance(parsed, IPv6Address) and parsed.ipv4_mapped) or parsed
