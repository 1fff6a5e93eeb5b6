"""The types of event with their fields, and the requests that webhooks are sent."""

from collections.abc import Iterable

from gamenight.sessions.event_types import EVENT_TYPES, MEANINGS
from gamenight.webhooks.views import NOTICES
from gamenight_api.document.examples import Examples
from gamenight_api.document.references import Json, ref
from gamenight_api.replies import JSON

_HEADERS = {
    "webhook-id": "The same at each try of one message. Drop a message whose id you have had.",
    "webhook-timestamp": "When this try was sent, in seconds since 1970.",
    "webhook-signature": "`v1,` and a signature, which a Standard Webhooks library verifies.",
}
_REPLIES = {
    "2XX": "Taken, if it comes within 5 seconds. The body is not read.",
    "410": "The webhook is disabled.",
    "default": "Tried again. Redirects are not followed.",
}


def with_types(event: Json) -> Json:
    """`Event` stays one object, as released clients have it, and lists its types beside it."""
    anywhere = set.intersection(*({*each.always, *each.sometimes} for each in EVENT_TYPES.values()))
    rows = (
        f"| `{name}` | {MEANINGS.get(name, 'That move or control.')} | {_listed(fields.always)} "
        f"| {_listed(field for field in fields.sometimes if field not in anywhere)} |"
        for name, fields in EVENT_TYPES.items()
    )
    about = (
        f"{event['description']} Any may have {_listed(sorted(anywhere))}. "
        "Those that an earlier release logged may lack some.\n"
    )
    table = [about, "| Type | Means | Always | Where they apply |", "|---|---|---|---|", *rows]
    types = {
        name: {"always": [*fields.always], "sometimes": [*fields.sometimes]}
        for name, fields in EVENT_TYPES.items()
    }
    return event | {"description": "\n".join(table), "x-event-types": types}


def webhooks(examples: Examples) -> Json:
    notices = "\n".join(f"- `{name}`: {meaning}" for name, meaning in NOTICES.items())
    of_session = "Each comes at least once, and in order for each session."
    return {
        "sessionEvent": _sent("An event at a table", of_session, "SessionMessage", examples),
        "nightEvent": _sent("News of a night", notices, "NightMessage", examples),
    }


def _sent(summary: str, about: str, body: str, examples: Examples) -> Json:
    header = {"in": "header", "required": True, "schema": {"type": "string"}}
    content = {JSON: {"schema": ref(body), "examples": examples.of(body)}}
    return {
        "post": {
            "operationId": f"receive{body}",
            "tags": ["Webhooks"],
            "summary": summary,
            "description": about,
            "security": [],
            "parameters": [{"name": n, "description": d, **header} for n, d in _HEADERS.items()],
            "requestBody": {"required": True, "content": content},
            "responses": {status: {"description": text} for status, text in _REPLIES.items()},
        }
    }


def _listed(fields: Iterable[str]) -> str:
    return ", ".join(f"`{field}`" for field in fields)
