"""The headers that clients send and read."""

from gamenight_api.current import KEY_PATTERN
from gamenight_api.document.references import Json, ref

_TEXT = {"type": "string"}

REQUEST = {
    "Idempotency-Key": {
        "name": "Idempotency-Key",
        "in": "header",
        "description": (
            "Makes a retry safe for 24 hours: the request acts once, and each try succeeds. "
            "Use a new random value for each request, since it can win a token back."
        ),
        "schema": {**_TEXT, "minLength": 16, "maxLength": 128, "pattern": KEY_PATTERN},
    },
    "If-Match": {
        "name": "If-Match",
        "in": "header",
        "description": "The deck's `ETag`. If it has changed since, the reply is `deck_changed`.",
        "schema": _TEXT,
    },
    "If-None-Match": {
        "name": "If-None-Match",
        "in": "header",
        "description": "The last reply's `ETag`. If nothing has changed, the reply is 304.",
        "schema": _TEXT,
    },
}

REPLY = {
    "ETag": {
        "description": "Names this caller's view, whatever its `now`.",
        "required": True,
        "schema": _TEXT,
    },
    "DeckETag": {"description": "Names the deck as it is.", "required": True, "schema": _TEXT},
    "Retry-After": {
        "description": "How many seconds to wait before trying again.",
        "required": True,
        "schema": {"type": "integer", "minimum": 1},
    },
    "WWW-Authenticate": {"description": "Always `Bearer`.", "required": True, "schema": _TEXT},
    "Content-Disposition": {"description": "With `format=csv`, a file name.", "schema": _TEXT},
}


def sent(*names: str) -> Json:
    return {"headers": {name: ref(name, "headers") for name in names}}
