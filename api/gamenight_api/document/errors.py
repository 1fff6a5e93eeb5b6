"""Each route's errors."""

from collections.abc import Iterable
from itertools import groupby

import msgspec

from gamenight.games.deck_format import Row
from gamenight.games.refusals import known_refusals
from gamenight_api import problems
from gamenight_api.document import headers
from gamenight_api.document.references import Json, ref

_NOT_REFUSALS = {
    "invalid_deck": "The cards do not make a playable deck. `errors` says where, and why.",
    "internal": "The server failed. A retry with the same `Idempotency-Key` is safe.",
    "unavailable": (
        "The server cannot do this now. A write may still land, so retry it with the same key."
    ),
}
_ERRORS: dict[str, problems.Errors] = {
    "invalid": {"limit": ["Send a whole number."]},
    "invalid_deck": Row(4, {}).gaps(["solution"]),
}
_HEADERS = {401: "WWW-Authenticate", 429: "Retry-After", 503: "Retry-After"}


def responses(codes: Iterable[str]) -> Json:
    ordered = sorted({*codes}, key=lambda code: (problems.status_of(code), code))
    return {
        str(status): _response(status, [*group])
        for status, group in groupby(ordered, problems.status_of)
    }


def example(code: str) -> Json:
    problem = problems.Problem.of(code, _meaning(code), _ERRORS.get(code, msgspec.UNSET))
    return {"summary": code, "value": msgspec.to_builtins(problem)}


def examples() -> Json:
    return {f"Problem.{code}": example(code) for code in (*known_refusals(), *_NOT_REFUSALS)}


def _meaning(code: str) -> str:
    return _NOT_REFUSALS.get(code) or str(known_refusals()[code].__doc__)


def _response(status: int, codes: list[str]) -> Json:
    shown = {code: ref(f"Problem.{code}", "examples") for code in codes}
    return {
        "description": "\n".join(f"- `{code}`: {_meaning(code)}" for code in codes),
        "x-codes": codes,
        **(headers.sent(_HEADERS[status]) if status in _HEADERS else {}),
        "content": {problems.MEDIA_TYPE: {"schema": ref("Problem"), "examples": shown}},
    }
