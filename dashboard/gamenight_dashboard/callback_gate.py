"""What a Dash callback accepts. Anyone may post one."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple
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


class Callback(NamedTuple):
    """Each of its wires is like `view.data`."""

    function: Callable[..., Any]
    outputs: list[str]
    inputs: list[str]
    state: list[str]


def admit(
    environ: WSGIEnvironment, known: Sequence[Callback], most_bytes: int, shapes: Mapping[str, Any]
) -> tuple[Callback, Posted]:
    posted: Posted = _as(Posted, _parse(_read(environ, most_bytes)), "The callback")
    callback = _find(posted, known)
    for wire in posted.inputs + posted.state:
        _as(shapes.get(wire.id, Any), wire.value, f"`{wire.id}`")
    return callback, posted


def wires_of(output: str) -> list[str]:
    """Dash names a callback for its outputs."""
    return output.strip(".").split("...")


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


def _find(posted: Posted, known: Sequence[Callback]) -> Callback:
    outputs, inputs = wires_of(posted.output), _names(posted.inputs)
    named = [callback for callback in known if callback.outputs == outputs]
    if not named:
        raise Refused("invalid", "No callback on the server has this `output`.")
    if _names(posted.every_output) != outputs:
        raise Refused("invalid", "Its `outputs` are not those that `output` names.")
    found = next((callback for callback in named if callback.inputs == inputs), None)
    if not found:
        raise Refused("invalid", f"Its `inputs` must be {', '.join(named[0].inputs)}.")
    if _names(posted.state) != found.state:
        raise Refused("invalid", f"Its `state` must be {', '.join(found.state)}.")
    return found


def _names(wires: list[Wire]) -> list[str]:
    return [f"{wire.id}.{wire.property}" for wire in wires]


def _as(shape: Any, value: Any, name: str) -> Any:
    try:
        return msgspec.convert(value, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refused("invalid", f"{name} has the wrong shape. {error}") from None
