"""What a Dash callback accepts. Anyone may post one, and Dash itself checks nothing."""

from collections.abc import Mapping
from typing import Any

import msgspec
from dash import Dash
from flask import Response, request
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from gamenight_dashboard import effort, failures

# The largest honest callback is a full night's recap: 3.3 MB, and 210,000 values.
MAX_CALLBACK_BYTES = 6 * 1024 * 1024
MOST_VALUES = 400_000
MOST_ITEMS = 5_000
# A night's guests, pasted at once, take half of this.
MOST_CHARACTERS = 20_000
MOST_DEPTH = 32
LARGEST_NUMBER = 2**53
LONGEST_CAUSE = 200
STATUSES = {"malformed": 400, "too_large": 413, "unsupported_type": 415, "invalid": 422}


class Refused(Exception):
    """Its arguments are one of `STATUSES`, and the cause."""


class Wire(msgspec.Struct):
    id: str
    property: str
    value: Any = None

    def __str__(self) -> str:
        return f"{self.id}.{self.property}"


class Posted(msgspec.Struct, rename="camel"):
    output: str
    outputs: Wire | list[Wire]
    inputs: list[Wire]
    state: list[Wire] = []
    changed_prop_ids: list[str] = []


def install(app: Dash, most_bytes: int, shapes: Mapping[str, Any]) -> None:
    """`shapes` has the type of each Store that a callback reads, by its id."""
    views = app.server.view_functions
    endpoint = f"{app.config.routes_pathname_prefix}_dash-update-component"
    dispatch = views[endpoint]

    def answer() -> Any:
        try:
            _check(_read(most_bytes), app.callback_map, shapes)
            with effort.bounded():
                return dispatch()
        except Refused as refused:
            return _problem(*refused.args)
        except effort.TooCostly as limit:
            return _problem("too_large", str(limit))
        except Exception as error:
            failures.report(error)
            return _problem("invalid", f"This cannot be drawn. {type(error).__name__}: {error}")

    views[endpoint] = answer


def _read(most_bytes: int) -> Any:
    if not most_bytes:
        raise Refused("invalid", "This page has no callback on the server.")
    # Dash would unpack 64 MB.
    if request.content_encoding or not request.is_json:
        raise Refused("unsupported_type", "A callback is application/json, and not compressed.")
    too_long = Refused("too_large", f"A callback takes {most_bytes >> 20} MB at most.")
    # A body of no declared length is cut at this one, without a word.
    request.max_content_length = most_bytes
    try:
        data = request.get_data()
        if len(data) >= most_bytes:
            raise too_long
        # Counted before they are made: an empty list takes twenty times its bytes.
        if sum(map(data.count, b",[{")) > MOST_VALUES:
            raise Refused("too_large", f"A callback holds {MOST_VALUES:,} values at most.")
        body = request.get_json()
        _measure([body], 0)
    except RequestEntityTooLarge:
        raise too_long from None
    except RecursionError:
        raise Refused("too_large", f"A callback is {MOST_DEPTH} levels deep at most.") from None
    except (BadRequest, OSError):
        raise Refused("malformed", "The body is not whole, or is not JSON.") from None
    return body


def _measure(holder: list[Any] | dict[str, Any], depth: int) -> None:
    if depth > MOST_DEPTH:
        raise RecursionError
    if len(holder) > MOST_ITEMS:
        raise Refused("too_large", f"A list or an object holds {MOST_ITEMS:,} items at most.")
    values: list[Any] = [*holder, *holder.values()] if isinstance(holder, dict) else holder
    for value in values:
        kind = type(value)
        if kind is str:
            if len(value) > MOST_CHARACTERS:
                raise Refused("too_large", f"A text has {MOST_CHARACTERS:,} characters at most.")
        elif kind is dict or kind is list:
            _measure(value, depth + 1)
        elif value and not abs(value) <= LARGEST_NUMBER:
            raise Refused("invalid", f"A number is within {LARGEST_NUMBER:,} of zero.")


def _check(body: Any, callbacks: Mapping[str, Any], shapes: Mapping[str, Any]) -> None:
    posted = _as(Posted, body, "The callback")
    known = callbacks.get(posted.output, {})
    if "callback" not in known:
        raise Refused("invalid", "No callback on the server has this `output`.")
    outputs = posted.outputs if isinstance(posted.outputs, list) else [posted.outputs]
    if [*map(str, outputs)] != posted.output.strip(".").split("..."):
        raise Refused("invalid", "Its `outputs` are not those that `output` names.")
    for part, wires in (("inputs", posted.inputs), ("state", posted.state)):
        wanted = [f"{wire['id']}.{wire['property']}" for wire in known[part]]
        if [*map(str, wires)] != wanted:
            raise Refused("invalid", f"Its `{part}` must be {', '.join(wanted)}.")
        for wire in wires:
            _as(shapes.get(wire.id, Any), wire.value, f"`{wire.id}`")


def _as(shape: Any, value: Any, name: str) -> Any:
    try:
        return msgspec.convert(value, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refused("invalid", f"{name} has the wrong shape. {error}") from None


def _problem(code: str, cause: str) -> Response:
    # Half of a surrogate pair can be sent, but not encoded.
    detail = cause[:LONGEST_CAUSE].encode(errors="replace").decode()
    problem = {"status": STATUSES[code], "code": code, "detail": detail}
    return Response(msgspec.json.encode(problem), STATUSES[code], None, "application/problem+json")
