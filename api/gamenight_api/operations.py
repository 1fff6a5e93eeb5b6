"""What every route declares: who may call it, and how the rules can refuse it."""

from collections.abc import Callable
from enum import Enum, auto
from functools import wraps
from typing import Any

import flask_smorest
from flask import Response, request

from gamenight.games.game import Action
from gamenight.games.refusals import Invalid
from gamenight.service.changes import Done
from gamenight.service.creations import require_creator
from gamenight.service.limits import Rate
from gamenight.service.reading import require_operator
from gamenight.sessions.roles import Role
from gamenight_api import current
from gamenight_api.bodies import Parser, require_none
from gamenight_api.problems import Malformed, TooLarge, UnsupportedType

Route = Callable[..., Response]
_Decorator = Callable[..., Callable[[Route], Route]]
_READS = ("GET", "HEAD")


class Access(Enum):
    # The token is not looked at.
    OPEN = auto()
    # No token is needed, but a wrong one is refused.
    ANYONE = auto()
    MEMBER = auto()
    MOVER = auto()
    HOST = auto()
    # Anyone, unless the server has a creation key.
    CREATOR = auto()
    # The holder of a night's or a deck's token.
    OWNER = auto()
    OPERATOR = auto()


class Trait(Enum):
    """What a route does that its schemas do not tell the document."""

    # It gives an ETag, and takes If-None-Match.
    TAGGED = auto()
    # It sends its reply type again and again, as server-sent events.
    STREAM = auto()
    # It can reply with a spreadsheet.
    CSV = auto()
    # Its body is a file.
    FILE = auto()


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = Parser()

    # flask-smorest has no types.
    get: _Decorator
    post: _Decorator
    patch: _Decorator
    delete: _Decorator
    arguments: _Decorator
    response: _Decorator

    def operation(self, access: Access, *notes: Trait | str) -> Callable[[Route], Route]:
        """Goes between the route's decorator and its arguments.

        `notes` are its traits, and the error codes that not every such route has.
        """

        def decorate(route: Route) -> Route:
            arguments = getattr(route, "_apidoc", {}).get("arguments", {}).get("parameters", [])
            takes_query = any(argument["in"] == "query" for argument in arguments)
            takes_body = Trait.FILE in notes or any(each["in"] == "json" for each in arguments)

            @wraps(route)
            def guarded(**path: str) -> Response:
                # A move pays in its commit, unless it gets no further than this.
                if access is not Access.MOVER:
                    _spend(access)
                try:
                    if request.query_string and not takes_query:
                        unknown = (name[:80] for name in request.args)
                        raise Invalid(dict.fromkeys(unknown, "This route takes no query."))
                    if not takes_body and request.method not in _READS:
                        require_none(request)
                    return route(**path)
                except (Invalid, Malformed, TooLarge, UnsupportedType):
                    if access is Access.MOVER:
                        _spend(access)
                    _check_token(access, path)
                    raise

            first, *rest = route.__name__.split("_")
            marks: dict[str, Any] = {
                "x-access": access.name,
                "x-traits": [note.name for note in notes if isinstance(note, Trait)],
                "x-codes": [note for note in notes if isinstance(note, str)],
            }
            name = first + "".join(word.title() for word in rest)
            documented: Route = self.doc(operationId=name, **marks)(guarded)
            return documented

        return decorate


def count_as_play(done: Done, action: Action) -> None:
    """Playing a game on is no flood, however fast a bot does it."""
    if (spent := current.toll().spent) and (token := current.caller().token):
        session = done.snapshot.table.session
        step = f"{session.link.id}:{session.clock.wait}:{action.name()}"
        current.service().limits.refund_once(token, step, spent)


def _spend(access: Access) -> None:
    limits = current.service().limits
    if not limits.on or request.method in _READS:
        return
    current.toll().pay()
    if access is Access.CREATOR:
        limits.spend(Rate.CREATIONS, current.address())


def _check_token(access: Access, path: dict[str, str]) -> None:
    """A bad token is reported before a bad body, at no cost to a request with neither."""
    service = current.service()
    if access is Access.CREATOR:
        require_creator(service.backend, current.caller())
    elif access is Access.OPERATOR:
        require_operator(current.caller())
    elif "session_id" in path:
        table = service.reader.session(path["session_id"], current.caller()).snapshot.table
        current.caller().at(table, Role[access.name])
    elif "night_id" in path:
        night = service.nights.get(path["night_id"], current.caller())[0].night
        current.caller().owns(night.link.token, required=access is Access.OWNER)
    elif "deck_id" in path:
        service.decks.get(path["deck_id"], current.caller())
    elif "code" in path:
        with service.limits.guessing_code(current.address()):
            service.reader.by_code(path["code"], current.caller())
