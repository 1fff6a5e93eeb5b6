"""What a Dash callback accepts. Anyone may post one."""

import json
from collections.abc import Mapping
from typing import Any
from wsgiref.types import WSGIEnvironment

import msgspec
from werkzeug.wsgi import get_content_length

# The largest honest callback is a full night's recap: 3.3 MB, and 210,000 values.
MAX_CALLBACK_BYTES = 6 * 1024 * 1024
MOST_VALUES = 400_000
MOST_ITEMS = 5_000
# A night's guests, pasted at once, take half of this.
MOST_CHARACTERS = 20_000
MOST_DEPTH = 32
LARGEST_NUMBER = 2**53


class Refused(Exception):
    """Its arguments are a problem's code, and the cause."""


class Wire(msgspec.Struct):
    id: str
    property: str
    value: Any = None


class Posted(msgspec.Struct):
    output: str
    outputs: Wire | list[Wire]
    inputs: list[Wire]
    state: list[Wire] = []

    @property
    def every_output(self) -> list[Wire]:
        return self.outputs if isinstance(self.outputs, list) else [self.outputs]


def admit(
    environ: WSGIEnvironment, known: Mapping[str, Any], most_bytes: int, shapes: Mapping[str, Any]
) -> Posted:
    """`known` is the app's map of callbacks."""
    posted: Posted = _as(Posted, _parse(_read(environ, most_bytes)), "The callback")
    _check(posted, known.get(posted.output, {}), shapes)
    return posted


def _read(environ: WSGIEnvironment, most_bytes: int) -> bytes:
    if not most_bytes:
        raise Refused("invalid", "This page has no callback on the server.")
    kind = environ.get("CONTENT_TYPE", "").partition(";")[0].strip().lower()
    if environ.get("HTTP_CONTENT_ENCODING") or kind != "application/json":
        raise Refused("unsupported_type", "A callback is application/json, and not compressed.")
    declared = get_content_length(environ) or 0
    if declared < most_bytes:
        data: bytes = environ["wsgi.input"].read(declared or most_bytes)
        if len(data) < most_bytes:
            return data
    raise Refused("too_large", f"A callback takes {most_bytes >> 20} MB at most.")


def _parse(data: bytes) -> Any:
    # Counted before they are made: an empty list takes twenty times its bytes.
    if len(data) > MOST_VALUES and sum(map(data.count, b",[{")) > MOST_VALUES:
        raise Refused("too_large", f"A callback holds {MOST_VALUES:,} values at most.")
    try:
        body = json.loads(data)
        _measure([body], 0)
    except RecursionError:
        raise Refused("too_large", f"A callback is {MOST_DEPTH} levels deep at most.") from None
    except ValueError:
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


def _check(posted: Posted, known: Mapping[str, Any], shapes: Mapping[str, Any]) -> None:
    if "callback" not in known:
        raise Refused("invalid", "No callback on the server has this `output`.")
    if _names(posted.every_output) != posted.output.strip(".").split("..."):
        raise Refused("invalid", "Its `outputs` are not those that `output` names.")
    for part, wires in (("inputs", posted.inputs), ("state", posted.state)):
        wanted = [f"{wire['id']}.{wire['property']}" for wire in known[part]]
        if _names(wires) != wanted:
            raise Refused("invalid", f"Its `{part}` must be {', '.join(wanted)}.")
        for wire in wires:
            _as(shapes.get(wire.id, Any), wire.value, f"`{wire.id}`")


def _names(wires: list[Wire]) -> list[str]:
    return [f"{wire.id}.{wire.property}" for wire in wires]


def _as(shape: Any, value: Any, name: str) -> Any:
    try:
        return msgspec.convert(value, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refused("invalid", f"{name} has the wrong shape. {error}") from None
