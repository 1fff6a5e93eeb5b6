import json
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.contract.keys import bearer
from tests.harness.waiting import PATIENCE

JSON = "application/json"
KB = 1024


@pytest.fixture
def lobby(api):
    return api.table("affinity", 1, start=False)


@pytest.fixture
def send(api, stack, lobby):
    def post(path, body, kind=JSON, **headers):
        headers |= bearer(lobby.host_token) | ({"Content-Type": kind} if kind else {})
        url = f"{stack.url}/api/v1{lobby.path}/{path}"
        return api.http.post(url, content=body, headers=headers)

    return post


def extend(seconds):
    return f'{{"type": "extend", "seconds": {seconds}}}'


@pytest.mark.parametrize(
    ("path", "body", "code", "cause"),
    [
        ("players", "", "malformed", "empty"),
        ("players", '{"name": "Bo"', "malformed", "not valid JSON"),
        ("players", '{"name": "Bo"} x', "malformed", "not valid JSON"),
        ("players", '{"name": "Zoé"}'.encode("latin-1"), "malformed", "UTF-8"),
        ("players", "[" * 17 + "]" * 17, "malformed", "16 levels"),
        ("players", "[" * 30_000 + "]" * 30_000, "malformed", "16 levels"),
        ("players", "[" * 16 + "]" * 16, "invalid", "JSON object"),
        ("players", "null", "invalid", "JSON object"),
        ("players", "{}", "invalid", "name: Missing"),
        ("players", '{"name": "Bo", "age": 9}', "invalid", "age: Unknown"),
        ("players", '{"name": 7}', "invalid", "name: Not a valid string"),
        ("players", '{"name": "Bo", "child": 1}', "invalid", "child: Send true or false"),
        ("players", r'{"name": "\ud800"}', "malformed", "lone surrogate"),
        ("players", r'{"\udc00": 1}', "malformed", "lone surrogate"),
        ("players", r'{"name": "B\u0000o"}', "invalid", "control character U+0000"),
        ("players", r'{"name": "B\no"}', "invalid", "control character U+000A"),
        ("players", r'{"name": "\u202eBo"}', "invalid", "direction-changing character U+202E"),
        ("players", r'{"name": "Bo", "team_name": "\u2066A"}', "invalid", "direction-changing"),
        ("players", r'{"name": " \u200b "}', "invalid", "visible character"),
        ("players", f'{{"name": "{"x" * 25}"}}', "invalid", "24 characters"),
        ("players?name=Bo", '{"name": "Bo"}', "invalid", "no query"),
        ("players/p1/token", '{"name": "Bo"}', "invalid", "no body"),
        ("players/p1/token", "{" * 70_000, "invalid", "no body"),
        ("controls", extend('"3"'), "invalid", "seconds: Send a whole number"),
        ("controls", extend("1.9"), "invalid", "seconds: Send a whole number"),
        ("controls", extend("true"), "invalid", "seconds: Send a whole number"),
        ("controls", extend("NaN"), "malformed", "NaN is not a number"),
        ("controls", extend("-Infinity"), "malformed", "-Infinity is not a number"),
        ("controls", extend("1e999"), "malformed", "out of range"),
        ("controls", extend("9" * 30), "invalid", "less than or equal to 3600"),
        ("controls", extend("9" * 5000), "malformed", "out of range"),
        ("controls", '{"type": ["start"]}', "invalid", "type: Must be one of"),
        ("controls", '{"type": "rematch", "options": []}', "invalid", "options: Send a JSON"),
    ],
    ids=lambda value: ascii(value)[1:40],
)
def test_a_bad_body_is_refused_with_its_cause_and_changes_nothing(
    send, lobby, path, body, code, cause
):
    problem = send(path, body).json()
    assert (problem["code"], cause in problem["detail"]) == (code, True), problem
    assert lobby.view()["version"] == 2


@pytest.mark.parametrize("body", ["", "{}\n", "null"])
def test_a_route_with_no_body_takes_an_empty_one(send, body):
    assert send("players/p1/token", body).status_code == 201


def test_a_delete_with_a_body_erases_nothing(api, stack, lobby):
    url, host = f"{stack.url}/api/v1{lobby.path}", bearer(lobby.host_token)
    assert api.http.request("DELETE", url, json={"player": "p1"}, headers=host).status_code == 422
    assert lobby.view()["version"] == 2


@pytest.mark.parametrize("value", ["3", 1.9, 3.0, True, 0, 31, 10**30, None, [3]])
def test_an_option_takes_only_its_own_type_and_range(api, stack, value):
    body = {"game": "affinity", "options": {"harmony_goal": value}}
    problem = api.http.post(f"{stack.url}/api/v1/sessions", json=body).json()
    assert [*problem["errors"]] == ["options.harmony_goal"]


@pytest.mark.parametrize(
    "query",
    [
        "after=-1",
        "after=1.5",
        "after=x",
        "after=",
        f"after={'9' * 3000}",
        "colour=red",
        "limit=0",
        "wait_seconds=26",
        "after=1_0",
        "after=٣",
        "after=1&after=2",
    ],
    ids=lambda query: ascii(query[:20]),
)
def test_a_bad_query_names_its_field(api, stack, lobby, query):
    reply = api.http.get(f"{stack.url}/api/v1{lobby.path}/events?{query}")
    assert [*reply.json().get("errors", ())] == [query.partition("=")[0]]


@pytest.mark.parametrize("kind", ["text/plain", "application/x-www-form-urlencoded", None])
def test_a_body_of_another_type_is_not_taken_for_an_empty_one(send, kind):
    assert send("players", '{"name": "Bo"}', kind).json()["code"] == "unsupported_type"


@pytest.mark.parametrize("key", ["x" * 15, "x" * 129])
def test_an_idempotency_key_of_the_wrong_length_is_refused(send, key):
    problem = send("players", '{"name": "Bo"}', **{"Idempotency-Key": key}).json()
    assert [*problem["errors"]] == ["Idempotency-Key"]


def test_a_body_of_exactly_64_kb_is_read_chunked_or_not_and_with_a_byte_order_mark(send):
    def padded(name):
        return json.dumps({"name": name}).encode("utf-8-sig").ljust(64 * KB)

    assert send("players", padded("Bo"), f"{JSON}; charset=utf-8").status_code == 201
    assert send("players", iter([padded("Cy")])).status_code == 201
    assert send("players", padded("Di") + b" ").status_code == 413


@pytest.mark.parametrize("chunked", [False, True], ids=["with a length", "chunked"])
@pytest.mark.parametrize(
    ("path", "kind", "limit", "cause"),
    [
        ("/sessions", JSON, 64 * KB, "64 KB"),
        ("/decks?game=affinity", "text/csv", 2048 * KB, "2 MB"),
        ("/decks?game=affinity", "multipart/form-data; boundary=b", 2112 * KB, "2 MB"),
    ],
)
def test_a_body_past_its_limit_is_refused_before_it_ends(stack, path, kind, limit, cause, chunked):
    with closing(HTTPConnection("127.0.0.1", stack.port, timeout=PATIENCE / 3)) as connection:
        connection.putrequest("POST", f"/api/v1{path}")
        connection.putheader("Content-Type", kind)
        if chunked:
            connection.putheader("Transfer-Encoding", "chunked")
            part = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
            connection.endheaders(b"%x\r\n%b" % (2 * limit, part.ljust(limit + 16 * KB, b"x")))
        else:
            connection.putheader("Content-Length", str(2 * limit))
            connection.endheaders()
        reply = connection.getresponse()
        problem = json.load(reply)
    assert (reply.status, problem["code"]) == (413, "too_large")
    assert cause in problem["detail"]


@pytest.mark.parametrize(
    ("method", "path", "code"),
    [
        ("GET", "/nowhere", "not_found"),
        ("GET", "/sessions/", "not_found"),
        ("GET", "/sessions/%00%ff", "not_found"),
        ("GET", "/codes/%ED%A0%80", "not_found"),
        ("PUT", "/games", "method_not_allowed"),
    ],
)
def test_a_wrong_path_or_method_is_a_problem_too(api, stack, method, path, code):
    assert api.http.request(method, f"{stack.url}/api/v1{path}").json()["code"] == code
