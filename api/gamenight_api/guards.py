"""What a request has to pass on its way to a route: its line, the rate limits, and its role."""

from collections.abc import Callable
from functools import wraps

from flask import Response

from gamenight.games.refusals import Invalid
from gamenight.service import queries
from gamenight.service.callers import Role
from gamenight.service.commit.limits import Rate, guessing_code
from gamenight_api import lines
from gamenight_api.bodies import require_no_body, require_no_query, require_taken
from gamenight_api.current import Call, address, call, caller, service
from gamenight_api.priority import unhurried
from gamenight_api.problems import Malformed, TooLarge, UnsupportedType
from gamenight_api.replies import PART_BYTES

Route = Callable[..., Response]

_LINES = {Role.MOVER: lines.MOVES, Role.AUDIENCE: lines.ANSWERS}


def guarded(route: Route, role: Role, takes_query: bool, takes_body: bool, costly: bool) -> Route:
    """A role at a table, a night or a deck is checked by the service, as it loads that."""

    def checked(request: Call, path: dict[str, str], writes: bool) -> Response:
        if role is not Role.OPEN:
            request.identify(role)
        # A move or an answer pays in its commit, unless it never gets there.
        if writes and role not in (Role.MOVER, Role.AUDIENCE):
            request.toll.pay()
        if role in (Role.CREATOR, Role.COPIER):
            Rate.CREATIONS.spend(service(), address())
        if role in (Role.CREATOR, Role.OPERATOR):
            caller().admit_to_server(service().store, service().settings)
        if costly:
            request.place.take(lines.COSTLY_WRITES if writes else lines.COSTLY_READS)
        try:
            if not takes_query:
                require_no_query(request)
            if writes and not takes_body:
                require_no_body(request)
            return route(**path)
        except (Invalid, Malformed, TooLarge, UnsupportedType):
            if writes:
                request.toll.pay()
            _admit(path)
            raise

    @wraps(route)
    def guard(**path: str) -> Response:
        request = call()
        writes = request.method not in ("GET", "HEAD")
        request.place = place = _new_place()
        held = False
        try:
            place.take(_LINES.get(role, lines.WRITES) if writes else lines.READS)
            if role is Role.AUDIENCE:
                with unhurried():
                    # Answers are stored together, so each has to let the next one in.
                    place.give_up()
                    return checked(request, path, writes)
            response = checked(request, path, writes)
            # Until it is sent, a large reply takes memory, or has yet to be made.
            if held := place.is_costly or (not writes and _is_large(response)):
                response.call_on_close(place.give_up)
            return response
        finally:
            if not held:
                place.give_up()

    return guard


def before_any_route() -> None:
    """Passes on the door's refusal, and lines up what no route guards, which can be flooded too."""
    request = call()
    # A process that is full is alive, and restarting it would only end its streams.
    if request.endpoint != "health.healthz":
        require_taken(request)
    if request.blueprint in (None, "docs", "health") or request.method == "OPTIONS":
        (place := _new_place()).take(lines.OTHERS)
        place.give_up()


def _is_large(response: Response) -> bool:
    return (response.content_length or 0) >= PART_BYTES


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
