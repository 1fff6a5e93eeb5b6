"""Reading a request's body, within its limits."""

import codecs
import json
from typing import Any, NoReturn
from wsgiref.types import WSGIEnvironment

import msgspec
from flask import Request
from marshmallow import RAISE, ValidationError
from webargs.flaskparser import FlaskParser
from werkzeug.exceptions import RequestEntityTooLarge

from gamenight.decks.intake import MAX_FILE_BYTES
from gamenight.games.refusals import Invalid
from gamenight_api.current import call
from gamenight_api.problems import Malformed, TooLarge, UnsupportedType, by_field

MAX_JSON_BYTES = 64 * 1024
MAX_DEPTH = 16
MULTIPART_ALLOWANCE = 64 * 1024
MAX_MULTIPART_BYTES = MAX_FILE_BYTES + MULTIPART_ALLOWANCE
# In the environ: why the server that holds us did not take the request, or its body.
REFUSAL = "gamenight.refusal"


class Parser(FlaskParser):
    """Unknown fields are errors, and a body that is not JSON is never taken for an empty one."""

    DEFAULT_UNKNOWN_BY_LOCATION = {"json": RAISE, "query": RAISE}

    def get_default_request(self) -> Request:
        return call()

    def load_json(self, req: Request, schema: Any) -> Any:
        data, kind = _read(req, MAX_JSON_BYTES, "A JSON body is 64 KB"), req.mimetype
        if (data or kind) and kind != "application/json" and not kind.endswith("+json"):
            raise UnsupportedType("Send the body as JSON, with `Content-Type: application/json`.")
        if not data and getattr(schema, "may_be_left_out", False):
            return {}
        if not data:
            raise Malformed("The body is empty; send a JSON object.")
        return _decode(data.removeprefix(codecs.BOM_UTF8))

    def load_querystring(self, req: Request, schema: Any) -> Any:
        if repeated := [name[:80] for name, values in req.args.lists() if len(values) > 1]:
            raise Invalid(dict.fromkeys(repeated, "Give it only once."))
        return req.args.to_dict()

    def handle_error(self, error: ValidationError, *args: Any, **kwargs: Any) -> NoReturn:
        assert isinstance(error.messages, dict)
        (messages,) = error.messages.values()
        raise Invalid(dict(by_field(messages)))


def most_body_bytes(environ: WSGIEnvironment) -> int:
    """How much to wait for, before the route is known."""
    if "/decks" not in environ["PATH_INFO"]:
        return MAX_JSON_BYTES
    multipart = environ.get("CONTENT_TYPE", "").lower().startswith("multipart/")
    return MAX_MULTIPART_BYTES if multipart else MAX_FILE_BYTES


def read_file(request: Request) -> tuple[bytes, str | None]:
    """A deck file, sent as the raw body or as the multipart field `file`, and its name."""
    limit = "A deck file is 2 MB"
    if request.mimetype != "multipart/form-data":
        return _read(request, MAX_FILE_BYTES, limit), None
    _require_arrived(request)
    request.max_content_length = MAX_MULTIPART_BYTES
    _require_within(request.content_length, request.max_content_length, limit)
    try:
        sent = request.files.get("file")
    except RequestEntityTooLarge:
        raise _too_large(limit) from None
    if sent is None:
        raise Invalid({"file": "Send the deck as a file, in the field `file`."})
    if others := {*request.form, *request.files} - {"file"}:
        advice = "The body takes only `file`; give the rest in the query."
        raise Invalid({name[:80]: advice for name in sorted(others)})
    if len(request.files.getlist("file")) > 1:
        raise Invalid({"file": "Send one file; each is a deck of its own."})
    data = sent.read()
    _require_within(len(data), MAX_FILE_BYTES, limit)
    return data, sent.filename


def require_taken(request: Request) -> None:
    """A body that did not arrive is left for the route to refuse, after a bad token."""
    refusal = request.environ.get(REFUSAL)
    if refusal and not isinstance(refusal, Malformed):
        raise refusal


def require_no_query(request: Request) -> None:
    if request.query_string:
        raise Invalid({name[:80]: "This route takes no query." for name in request.args})


def require_no_body(request: Request) -> None:
    """Some clients send an empty JSON value where they have nothing to say."""
    try:
        empty = _read(request, MAX_JSON_BYTES, "").strip() in (b"", b"{}", b"null")
    except (Malformed, TooLarge):
        empty = False
    if not empty:
        raise Invalid({"body": "This route takes no body."})


def _read(request: Request, most: int, limit: str) -> bytes:
    """A chunked body has no length to go by, so it is read only as far as the limit."""
    _require_within(request.content_length, most, limit)
    _require_arrived(request)
    data = request.stream.read(most + 1)
    _require_within(len(data), most, limit)
    return data


def _require_arrived(request: Request) -> None:
    if refusal := request.environ.get(REFUSAL):
        raise refusal


def _require_within(size: int | None, most: int, limit: str) -> None:
    if size is not None and size > most:
        raise _too_large(limit)


def _too_large(limit: str) -> TooLarge:
    return TooLarge(f"{limit} at most; send a smaller one.")


def _decode(data: bytes) -> Any:
    try:
        body = msgspec.json.decode(data)
    except RecursionError:
        raise _too_deep() from None
    except UnicodeDecodeError:
        raise Malformed("The body is not UTF-8.") from None
    except msgspec.DecodeError as error:
        raise Malformed(f"The body is not valid JSON: {_cause(data) or error}.") from None
    if data.count(b"{") + data.count(b"[") > MAX_DEPTH and _is_deeper(body, MAX_DEPTH):
        raise _too_deep()
    return body


def _cause(data: bytes) -> str | None:
    """The laxer parser of the standard library can name what a strict one only trips over."""
    constants: list[str] = []
    try:
        json.dumps(json.loads(data, parse_constant=constants.append), ensure_ascii=False).encode()
    except UnicodeEncodeError:
        return "a text holds a lone surrogate"
    except (ValueError, RecursionError):
        return None
    return f"{constants[0]} is not a number" if constants else None


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(item, levels - 1) for item in inner)


def _too_deep() -> Malformed:
    return Malformed(f"The body is nested more than {MAX_DEPTH} levels deep.")
