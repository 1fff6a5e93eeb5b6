"""The parts of the document, put together."""

from importlib.resources import files

from gamenight.games.registry import GAMES
from gamenight_api.document import errors, events, headers, paths, reply_types, request_types
from gamenight_api.document.examples import Examples
from gamenight_api.document.references import Json
from gamenight_api.schemas import games

_BEARER = {
    "type": "http",
    "scheme": "bearer",
    "description": "The token that a join or a creation gave, or a key of the server.",
}


def build(routed: Json) -> Json:
    """`routed` is what flask-smorest makes of the routes."""
    replies = reply_types.schemas()
    requests = request_types.schemas(replies)
    replies = reply_types.as_sent(replies)
    replies["Event"] = events.with_types(replies["Event"])
    if clashes := replies.keys() & requests.keys():
        raise ValueError(f"A request and a reply are both named {', '.join(clashes)}.")
    schemas = dict(sorted((requests | replies).items()))
    examples = Examples(schemas)
    return {
        "openapi": routed["openapi"],
        "info": {
            **routed["info"],
            "summary": "Party games, played over HTTP.",
            "description": _introduction(),
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "servers": [{"url": "/"}],
        # A route that takes a token without needing one inherits this.
        "security": [{}, {"bearer": []}],
        "tags": routed["tags"],
        "paths": paths.completed(routed["paths"], examples),
        "webhooks": events.webhooks(examples),
        "components": {
            "securitySchemes": {"bearer": _BEARER},
            "parameters": headers.REQUEST,
            "headers": headers.REPLY,
            "schemas": schemas,
            "examples": dict(sorted((examples.used | errors.examples()).items())),
        },
    }


def _introduction() -> str:
    general = files(__package__).joinpath("introduction.md").read_text("utf-8")
    return "\n".join([general, *(games.file_of(game, "md") for game in GAMES)])
