"""Each operation, completed from what its route declares."""

import json
from http import HTTPStatus

from gamenight.service.callers import Role
from gamenight_api.document import errors, headers
from gamenight_api.document.examples import PATH_VALUES, Examples
from gamenight_api.document.references import Json, name_of, ref
from gamenight_api.replies import CSV, EVENT_STREAM, JSON

_WHO = {
    Role.OPEN: "anyone.",
    Role.ANYONE: "anyone. A token is optional, but a wrong one is refused.",
    Role.MEMBER: "a player or the host.",
    Role.MOVER: "a player; also the host, in a game that has `host_moves`.",
    Role.HOST: "the host.",
    Role.CREATOR: "anyone, unless the server has a creation key: then send it as the token.",
    Role.COPIER: "for an uploaded deck, its token; for a built-in one, whoever may upload.",
    Role.OWNER: "the host of that night, or the owner of that deck.",
    Role.GUEST: "that guest, or the night's host.",
    Role.AUDIENCE: "a member of the table's audience.",
    Role.OPERATOR: "the holder of the server's operator key.",
}
_NO_TOKEN_NEEDED = (Role.OPEN, Role.ANYONE, Role.CREATOR, Role.COPIER)
_PATH_PARAMETERS = {
    "session_id": "A session's `id`. In a GET, and for the audience, its `watch_id` serves too.",
    "night_id": "A night's `id`. In a GET, its `watch_id` serves too.",
    "player_id": "One of the view's `players`.",
    "guest_id": "One of the overview's `guests`. With a guest's token, `me` serves for their own.",
    "webhook_id": "A webhook's `id`.",
    "deck_id": "A deck's `id`.",
    "code": "A session's `code`, in any case.",
    "night_code": "A night's `code`, in any case.",
}
_FILE = {"type": "string", "format": "binary"}
_FORM = {"type": "object", "properties": {"file": _FILE}, "required": ["file"]}


def completed(paths: Json, examples: Examples) -> Json:
    whole: Json = {}
    for path, item in paths.items():
        in_path = [_path_parameter(parameter) for parameter in item.pop("parameters", [])]
        whole[path] = {
            method: _operation(method, routed, in_path, examples) for method, routed in item.items()
        }
    return whole


def _path_parameter(routed: Json) -> Json:
    name = routed["name"]
    return routed | {"description": _PATH_PARAMETERS[name], "example": PATH_VALUES[name]}


def _operation(method: str, routed: Json, in_path: list[Json], examples: Examples) -> Json:
    role, traits = Role[routed["x-role"]], routed["x-traits"]
    paragraphs = routed.get("description", "").split("\n\n")
    about = "\n\n".join(paragraph.replace("\n", " ") for paragraph in paragraphs)
    who = _WHO[role] + (f" With `uploaded`, {_WHO[Role.OPERATOR]}" if "UPLOADED" in traits else "")
    operation = {
        "operationId": routed["operationId"],
        "tags": routed["tags"],
        "summary": routed["summary"].removesuffix("."),
        "description": f"{about}\n\n**Who:** {who}".strip(),
        "parameters": [*in_path, *routed.get("parameters", [])],
    }
    if role is Role.OPEN and "UPLOADED" not in traits:
        operation["security"] = []
    elif role not in _NO_TOKEN_NEEDED:
        operation["security"] = [{"bearer": []}]
    if method == "post":
        operation["parameters"].append(ref("Idempotency-Key", "parameters"))
    if "requestBody" in routed:
        content = _json(routed["requestBody"]["content"][JSON]["schema"], examples)
        operation["requestBody"] = {
            "required": routed["requestBody"]["required"],
            "content": content,
        }
    if "FILE" in traits:
        operation["requestBody"] = {"required": True, "content": _file(examples)}
    operation["responses"] = _successes(routed, examples)
    if "TAGGED" in traits:
        operation["parameters"].append(ref("If-None-Match", "parameters"))
        operation["responses"]["200"] |= headers.sent("ETag")
        operation["responses"]["304"] = {"description": "No change.", **headers.sent("ETag")}
    codes = _usual_codes(method, role, in_path, operation.get("requestBody"))
    if "DECK" in traits:
        success = next(iter(operation["responses"].values()))
        success["headers"] = success.get("headers", {}) | {"ETag": ref("DeckETag", "headers")}
    if "CONDITIONAL" in traits:
        operation["parameters"].append(ref("If-Match", "parameters"))
        codes.append("deck_changed")
    operation["responses"] |= errors.responses([*codes, *routed["x-codes"]])
    return operation


def _successes(routed: Json, examples: Examples) -> Json:
    ((status, response),) = (pair for pair in routed["responses"].items() if pair[0][0] == "2")
    if status == str(HTTPStatus.NO_CONTENT.value):
        return {status: {"description": "Done."}}
    schema = response["content"][JSON]["schema"]
    success = {"description": examples.about(name_of(schema))}
    if "STREAM" in routed["x-traits"]:
        has_room = any(parameter["name"] == "room" for parameter in routed.get("parameters", []))
        return {status: _stream(schema, has_room, examples)}
    success |= {"content": _json(schema, examples)}
    if "CSV" in routed["x-traits"]:
        about = "In UTF-8, with a byte order mark. The columns depend on the game."
        success["content"][CSV] = {
            "schema": {"type": "string", "description": about},
            "example": examples.spreadsheets[name_of(schema)],
        }
        success |= headers.sent("Content-Disposition")
    return {status: success}


def _json(schema: Json, examples: Examples) -> Json:
    return {JSON: {"schema": schema, "examples": examples.of(name_of(schema))}}


def _file(examples: Examples) -> Json:
    deck = examples.deck_file
    return {
        "application/octet-stream": {"schema": _FILE, "example": deck},
        "multipart/form-data": {"schema": _FORM, "example": {"file": deck}},
    }


def _stream(data: Json, has_room: bool, examples: Examples) -> Json:
    """OpenAPI 3.1 cannot type the messages of a stream, so an extension does."""
    value = examples.first(name_of(data))
    about = f"Server-sent events, without end. Each `data` is a `{name_of(data)}`"
    example = f"event: state\nid: {value['version']}\ndata: {json.dumps(value)}\n\n: alive\n\n"
    content = {"schema": {"type": "string"}, "x-data-schema": data, "example": example}
    if has_room:
        about += ", or after `event: room`, which comes only when it is asked for, a `Room`"
        content["x-event-schemas"] = {"state": data, "room": ref("Room")}
    return {"description": f"{about}.", "content": {EVENT_STREAM: content}}


def _usual_codes(method: str, role: Role, in_path: list[Json], body: Json | None) -> list[str]:
    """The errors that follow from the kind of route, and that it need not declare."""
    codes = ["invalid", "rate_limited", "internal", "unavailable"]
    codes += ["unauthorized"] if role is not Role.OPEN else []
    codes += ["forbidden"] if role not in _NO_TOKEN_NEEDED else []
    codes += ["not_found"] if in_path else []
    codes += ["storage_full"] if role in (Role.CREATOR, Role.COPIER) else []
    codes += ["idempotency_conflict"] if method == "post" else []
    codes += ["malformed", "too_large"] if body else []
    return codes + (["unsupported_type"] if body and JSON in body["content"] else [])
