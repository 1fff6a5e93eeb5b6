"""What a request has to pass on its way to a route: its turn, the rate limits, and its role."""

from collections.abc import Callable
from functools import wraps

from flask import Response, g, request

from gamenight.games.refusals import Invalid
from gamenight.service import queries
from gamenight.service.callers import Role
from gamenight.service.commit.limits import Rate, guessing_code
from gamenight_api.bodies import require_no_body, require_no_query
from gamenight_api.current import address, caller, identify, service
from gamenight_api.priority import unhurried
from gamenight_api.problems import Malformed, TooLarge, UnsupportedType

Route = Callable[..., Response]


def guarded(route: Route, role: Role, takes_query: bool, takes_body: bool) -> Route:
    """A role at a table, a night or a deck is checked by the service, as it loads that."""

    @wraps(route)
    def guard(**path: str) -> Response:
        if role is not Role.OPEN:
            identify(role)
        writes = request.method not in ("GET", "HEAD")
        # A move or an answer pays in its commit, unless it never gets there.
        if writes and role not in (Role.MOVER, Role.AUDIENCE):
            g.toll.pay()
        if role in (Role.CREATOR, Role.COPIER):
            Rate.CREATIONS.spend(service(), address())
        if role in (Role.CREATOR, Role.OPERATOR):
            caller().admit_to_server(service().store, service().settings)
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

    return unhurried()(guard) if role is Role.AUDIENCE else guard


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
