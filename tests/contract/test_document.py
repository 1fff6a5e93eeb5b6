import csv
import json
import re

import httpx
import pytest
from openapi_spec_validator import validate

from gamenight.games.refusals import known_refusals
from gamenight.games.registry import GAMES
from gamenight_api.schemas.games import file_of
from tests.harness.contract import contract

DOCUMENT = contract().document
COMPONENTS = DOCUMENT["components"]


def bodies():
    routes = {name: operation for name, (_, _, operation) in contract().operations.items()}
    sent = {name: item["post"] for name, item in DOCUMENT["webhooks"].items()}
    for name, operation in (routes | sent).items():
        parts = {"request": operation.get("requestBody", {}), **operation["responses"]}
        for part, body in parts.items():
            for kind, media in body.get("content", {}).items():
                yield f"{name} {part} {kind}", media


def examples(media):
    names = (example["$ref"].rpartition("/")[2] for example in media["examples"].values())
    return [COMPONENTS["examples"][name]["value"] for name in names]


def media_of(name, part, kind):
    return dict(bodies())[f"{name} {part} {kind}"]


def nested(part):
    if isinstance(part, dict):
        yield part
    if isinstance(part, dict | list):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from nested(inner)


def test_it_is_valid_openapi_3_1():
    assert DOCUMENT["openapi"].startswith("3.1.")
    validate(DOCUMENT)


def test_the_server_gives_it(api, stack):
    assert api.http.get(f"{stack.url}/api/v1/openapi.json").json() == DOCUMENT


def test_every_body_has_an_example_that_fits_its_schema():
    for where, media in bodies():
        if where.endswith("json"):
            assert examples(media), where
            for example in examples(media):
                contract().validate(example, media["schema"])
        else:
            assert media["example"], where
        if "x-data-schema" in media:
            (data,) = re.findall("^data: (.*)$", media["example"], re.MULTILINE)
            contract().validate(json.loads(data), media["x-data-schema"])


@pytest.mark.parametrize(("route", "union"), [("playMove", "Move"), ("sendControl", "Control")])
def test_every_move_and_control_has_an_example(route, union):
    shown = examples(media_of(route, "request", "application/json"))
    either = COMPONENTS["schemas"][union]
    names = [one["$ref"].rpartition("/")[2] for one in either.get("oneOf") or either["anyOf"]]
    types = [COMPONENTS["schemas"][name]["properties"]["type"]["const"] for name in names]
    assert [example["type"] for example in shown] == types


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_game_has_examples_and_a_chapter_that_names_its_moves(game):
    views = examples(media_of("getSession", "200", "application/json"))
    assert game.id in {view["board"]["game"] for view in views if view["board"]}
    chapter = file_of(game.id, "md")
    assert chapter in DOCUMENT["info"]["description"]
    for action in (*game.shapes.moves, game.shapes.correction):
        assert f"`{action.name()}`" in chapter


def test_the_server_takes_the_examples_of_sessions_and_decks(api, stack):
    for body in examples(media_of("createSession", "request", "application/json")):
        assert api.post("/sessions", body)["session"]["game"] == body["game"]
    file = media_of("uploadDeck", "request", "application/octet-stream")["example"]
    reply = api.http.post(f"{stack.url}/api/v1/decks?game=affinity", content=file)
    assert reply.json()["deck"]["counts"] == {"beginning": 12, "middle": 12, "end": 12}


def test_the_examples_of_spreadsheets_have_the_real_columns(api, stack):
    night = api.post("/nights", {"name": "Friday"})
    table = api.table("affinity", key=night["token"], night=night["night"]["id"])
    for route, path in (
        ("getRecap", table.path),
        ("getNightRecap", f"/nights/{night['night']['id']}"),
    ):
        real = api.http.get(f"{stack.url}/api/v1{path}/recap?format=csv").content
        heading, row = csv.reader(media_of(route, "200", "text/csv")["example"].splitlines())
        assert heading == real.decode("utf-8-sig").splitlines()[0].split(",")
        assert len(row) == len(heading)


def test_nothing_is_a_free_form_object():
    for schema in nested([COMPONENTS["schemas"], [media["schema"] for _, media in bodies()]]):
        if "object" in str(schema.get("type")) and not isinstance(schema["type"], dict):
            assert schema.get("properties") or schema.get("additionalProperties"), schema
            assert schema.get("additionalProperties") is not True


def test_names_are_readable_and_everything_is_described():
    for name, schema in COMPONENTS["schemas"].items():
        assert re.fullmatch("[A-Z][A-Za-z]+", name)
        assert schema["description"], name
    for name, (_, _, operation) in contract().operations.items():
        assert re.fullmatch("[a-z]+([A-Z][a-z]+)+", name)
        assert operation["summary"], name


def test_every_refusal_is_listed_by_some_route():
    listed = {code for part in nested(DOCUMENT["paths"]) for code in part.get("x-codes", ())}
    assert known_refusals().keys() <= listed


@pytest.mark.parametrize(
    ("spoil", "report"),
    [
        (lambda event: event | {"seq": "1"}, "integer"),
        (lambda event: event | {"seconds": 1}, "gives a join no {'seconds'}"),
        (lambda event: {key: event[key] for key in event.keys() - {"team"}}, "team"),
    ],
)
def test_the_check_of_every_webhook_refuses_a_stray_one(spoil, report):
    message = examples(media_of("sessionEvent", "request", "application/json"))[0]
    headers = dict.fromkeys(["webhook-id", "webhook-timestamp", "webhook-signature"])
    headers["content-type"] = "application/json"
    contract().check_webhook(headers, message)
    spoilt = message | {"data": message["data"] | {"event": spoil(message["data"]["event"])}}
    with pytest.raises(AssertionError, match=report):
        contract().check_webhook(headers, spoilt)


@pytest.mark.parametrize(
    ("status", "spoil", "report"),
    [
        (200, lambda view: view | {"seed": "1"}, "'seed' was unexpected"),
        (200, lambda view: view | {"turn": "1"}, "integer"),
        (200, lambda view: view | {"options": {"game": "chess"}}, "oneOf"),
        (201, lambda view: view, "not in the document"),
    ],
)
def test_the_check_of_every_reply_refuses_a_stray_one(status, spoil, report):
    view = examples(media_of("getSession", "200", "application/json"))[0]
    request = httpx.Request("GET", "http://localhost/api/v1/sessions/s_1")
    contract().check(httpx.Response(200, json=view, headers={"ETag": "1"}, request=request))
    with pytest.raises(AssertionError, match=report):
        contract().check(
            httpx.Response(status, json=spoil(view), headers={"ETag": "1"}, request=request)
        )
