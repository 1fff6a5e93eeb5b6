"""Every error, as `application/problem+json`."""

from collections.abc import Iterator, Sequence
from http import HTTPStatus
from itertools import islice
from typing import Annotated

import msgspec
import structlog
from flask import Response
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from gamenight.decks.refusal import InvalidDeck
from gamenight.games.deck_format import Note
from gamenight.games.refusals import Invalid, Refusal
from gamenight.games.views import about
from gamenight.service.errors import RateLimited, StorageFull
from gamenight.store.errors import StoreFailure, Unavailable

MEDIA_TYPE = "application/problem+json"
MOST_FIELDS = 20
MOST_ERRORS = 200
# In characters. Our own words never come near it: it cuts what is echoed.
LONGEST_TEXT = 500

Errors = dict[str, list[str]] | list[Note] | UnsetType

# Any other refusal is a conflict with the state of the game.
STATUSES = {
    "malformed": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "removed": 403,
    "webhooks_off": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "deck_changed": 412,
    "too_large": 413,
    "unsupported_type": 415,
    "invalid": 422,
    "invalid_deck": 422,
    "idempotency_conflict": 422,
    "rate_limited": 429,
    "internal": 500,
    "unavailable": 503,
    "storage_full": 503,
}

log = structlog.get_logger()


class Malformed(Refusal, code="malformed"):
    """The body cannot be read."""


class TooLarge(Refusal, code="too_large"):
    """The body is past its limit."""


class UnsupportedType(Refusal, code="unsupported_type"):
    """The body is not of the media type that the route takes."""


class Problem(Struct, frozen=True):
    """An error (RFC 9457). A refused request changes nothing."""

    type: Annotated[str, about("The code, as a URN.")]
    title: Annotated[str, about("The code, in words.")]
    status: Annotated[int, about("The HTTP status.")]
    code: Annotated[str, about("An open set. Programs go by this.")]
    detail: Annotated[str, about("What to do about it, in English.")]
    errors: Annotated[
        Errors,
        about("For `invalid`, messages by field. For `invalid_deck`, by row or card."),
    ] = UNSET
    errors_left_out: Annotated[
        int | UnsetType,
        about(f"How many more there are, past {MOST_FIELDS} fields or {MOST_ERRORS} of a deck's."),
    ] = UNSET

    @classmethod
    def of(cls, code: str, detail: str, errors: Errors = UNSET) -> "Problem":
        title = code.replace("_", " ").capitalize()
        return cls(f"urn:gamenight:problem:{code}", title, status_of(code), code, detail, errors)


def status_of(code: str) -> int:
    return STATUSES.get(code, HTTPStatus.CONFLICT.value)


def respond(error: Exception) -> Response:
    match error:
        case Invalid():
            return _invalid(error)
        case InvalidDeck():
            notes, left_out = abridged(error.errors, MOST_ERRORS)
            detail = f"Mend the cards and send them again. {notes[0]}"
            return _problem("invalid_deck", detail, notes, left_out)
        case RateLimited() | StorageFull():
            return _problem(error.code, str(error), retry_seconds=error.retry_seconds)
        case Refusal():
            return _problem(error.code, _clipped(str(error)))
        case StoreFailure():
            return _problem("unavailable", "The server cannot reach or write to its store; retry.")
        case Unavailable():
            return _problem("unavailable", str(error))
        case HTTPException(code=int(status)) if status < HTTPStatus.INTERNAL_SERVER_ERROR:
            return _http_problem(error)
    log.error("request_failed", exc_info=error)
    return _problem("internal", "The server failed. Retry; if it lasts, tell the operator.")


def by_field(messages: object, path: str = "") -> Iterator[tuple[str, str]]:
    """Marshmallow's nested messages, under dotted names."""
    if isinstance(messages, dict):
        for name, inner in messages.items():
            field = path if name == "_schema" else f"{path}.{name}".lstrip(".")
            yield from by_field(inner, field[:80])
    else:
        yield path or "body", " ".join(messages) if isinstance(messages, list) else str(messages)


def abridged(notes: Sequence[Note], most: int) -> tuple[list[Note], int | UnsetType]:
    """The first of a deck's errors or warnings, and how many are left out, if any."""
    shown = [
        replace(
            note,
            column=note.column and _clipped(note.column),
            message=_clipped(note.message),
            values={name: _clipped(value) for name, value in note.values.items()},
        )
        for note in notes[:most]
    ]
    return shown, len(notes) - len(shown) or UNSET


def _clipped(text: str) -> str:
    return f"{text[:LONGEST_TEXT]}…" if len(text) > LONGEST_TEXT else text


def _invalid(error: Invalid) -> Response:
    first = islice(error.errors.items(), MOST_FIELDS)
    shown = {_clipped(field): _clipped(message) for field, message in first}
    errors = {field: [message] for field, message in shown.items()}
    left_out = max(0, len(error.errors) - MOST_FIELDS)
    detail = f"{Invalid(shown)} And {left_out:,} more." if left_out else str(Invalid(shown))
    return _problem(error.code, detail, errors, left_out or UNSET)


def _http_problem(error: HTTPException) -> Response:
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = _problem("method_not_allowed", f"This route takes {allowed}.")
        response.headers["Allow"] = allowed
        return response
    if error.code == HTTPStatus.NOT_FOUND:
        return _problem("not_found", "There is no such route; see /api/v1/openapi.json.")
    if error.code == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        return _problem("too_large", "The body is too large; send a smaller one.")
    return _problem("malformed", "The request could not be read; send it again, whole.")


def _problem(
    code: str,
    detail: str,
    errors: Errors = UNSET,
    left_out: int | UnsetType = UNSET,
    retry_seconds: int = 1,
) -> Response:
    status = status_of(code)
    problem = replace(Problem.of(code, detail, errors), errors_left_out=left_out)
    response = Response(msgspec.json.encode(problem), status, content_type=MEDIA_TYPE)
    if status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        response.headers["Retry-After"] = str(retry_seconds)
    return response
