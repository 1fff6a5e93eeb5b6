"""The OpenAPI document, made from the routes, the request schemas and the reply types."""

from typing import Any

import msgspec
from flask_smorest import Api

from gamenight.games.registry import AnyRecap
from gamenight.sessions.views import NightRecap
from gamenight_api import problems, replies

_REPLIES = (
    *(replies.GameList, replies.CreatedSession, replies.FoundSession, replies.SessionPage),
    *(replies.Joined, replies.NewToken, replies.TurnList, replies.EventPage),
    *(replies.CreatedNight, NightRecap, replies.DeckList, replies.CreatedDeck, problems.Problem),
)


def build(api: Api) -> dict[str, Any]:
    document: dict[str, Any] = api.spec.to_dict()
    (recap, *_), named = msgspec.json.schema_components(
        [AnyRecap, *_REPLIES], ref_template="#/components/schemas/{name}"
    )
    document["components"]["schemas"].update(named, Recap=recap)
    return document
