"""What a request has to pass on its way to a route: its line, the rate limits, and its role."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import wraps
from typing import cast

from flask import Response, g, request

from gamenight.games.refusals import Invalid
from gamenight.service import queries
from gamenight.service.callers import Role
from gamenight.service.commit.limits import Rate, guessing_code
from gamenight_api import lines
from gamenight_api.bodies import require_no_body, require_no_query
from gamenight_api.current import address, caller, identify, service
from gamenight_api.priority import unhurried
from gamenight_api.problems import Malformed, TooLarge, UnsupportedType
from gamenight_api.replies import PART_BYTES

Route = Callable[..., Response]

_LINES = {Role.MOVER: lines.MOVES, Role.AUDIENCE: lines.ANSWERS}


def guarded(route: Route, role: Role, takes_query: bool, takes_body: bool, costly: bool) -> Route:
    """A role at a table, a night or a deck is checked by the service, as it loads that."""

    def checked(path: dict[str, str], writes: bool) -> Response:
        if role is not Role.OPEN:
            identify(role)
        # A move or an answer pays in its commit, unless it never gets there.
        if writes and role not in (Role.MOVER, Role.AUDIENCE):
            g.toll.pay()
        if role in (Role.CREATOR, Role.COPIER):
            Rate.CREATIONS.spend(service(), address())
        if role in (Role.CREATOR, Role.OPERATOR):
            caller().admit_to_server(service().store, service().settings)
        if costly:
            place().take(lines.COSTLY_WRITES if writes else lines.COSTLY_READS)
        try:
            if not takes_query:
                require_no_query(request)
            if writes and not takes_body:
                require_no_body(request)
            return route(**path)
        except (Invalid, Malformed, TooLarge, UnsupportedType):
            if writes:
                g.toll.pay()
            _admit(path)
            raise

    @wraps(route)
    def guard(**path: str) -> Response:
        writes = request.method not in ("GET", "HEAD")
        g.place = own = _new_place()
        with ExitStack() as holding:
            holding.callback(own.give_up)
            own.take(_LINES.get(role, lines.WRITES) if writes else lines.READS)
            if role is Role.AUDIENCE:
                holding.enter_context(unhurried())
                # Answers are stored together, so each has to let the next one in.
                own.give_up()
            response = checked(path, writes)
            # Until it is sent, a large reply takes memory, or has yet to be made.
            if own.is_costly or (not writes and (response.content_length or 0) >= PART_BYTES):
                response.call_on_close(holding.pop_all().close)
            return response

    return guard


def place() -> lines.Place:
    return cast(lines.Place, g.place)


def wait_if_unguarded() -> None:
    """For the probes, the docs, preflights and unknown paths, which can be flooded too."""
    if request.blueprint in (None, "docs", "health") or request.method == "OPTIONS":
        (own := _new_place()).take(lines.OTHERS)
        own.give_up()


def _new_place() -> lines.Place:
    return lines.Place(address() if service().settings.rate_limits else None)


def _admit(path: dict[str, str]) -> None:
    """A bad token is reported before a bad body, at no cost to a request with neither."""
    if "session_id" in path:
        queries.session(service(), path["session_id"], caller())
    elif "night_id" in path:
        queries.night(service(), path["night_id"], caller())
    elif "deck_id" in path:
        queries.admit_to_deck(service(), path["deck_id"], caller())
    elif "night_code" in path:
        with guessing_code(service(), address()):
            queries.night_by_code(service(), path["night_code"], caller())
    elif "code" in path:
        with guessing_code(service(), address()):
            queries.session_by_code(service(), path["code"], caller())
