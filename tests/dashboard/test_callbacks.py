"""What the dashboard accepts from anyone who posts to it, or asks it for a script."""

import gzip
import logging
import re
from io import BytesIO

import pytest
from flask_compress import flask_compress

from gamenight_dashboard import effort, failures
from gamenight_dashboard.app import create_app
from gamenight_dashboard.tv import lobby
from gamenight_dashboard.widgets import typography
from tests.harness import callbacks
from tests.harness.callbacks import CONSOLE, EDITOR, OPENED, TV, console, full_table, paint

MB = 1024 * 1024
LONGEST = "é " * 9_990


@pytest.fixture
def client(monkeypatch):
    monkeypatch.setattr(failures, "_quiet_until", {})
    return callbacks.dashboard().test_client()


@pytest.fixture
def post(client):
    def send(path, body, **options):
        data = body if isinstance(body, bytes) else callbacks.encoded(body)
        return client.post(path, data=data, **{"content_type": "application/json", **options})

    return send


@pytest.fixture
def view():
    return full_table("affinity")[0]


def refusal(reply):
    assert reply.mimetype == "application/problem+json"
    assert len(reply.data) < 1000
    return f"{reply.status_code} {reply.json['detail']}"


def renamed(view, name):
    return view | {"players": [view["players"][0] | {"name": name}, *view["players"][1:]]}


def test_the_largest_night_is_drawn_with_its_recap(post):
    night = callbacks.fullest_night()
    for shown in (night, callbacks.fullest_night("lobby"), night | {"finished": True}):
        assert post(*paint(shown)).status_code == post(*console(shown)).status_code == 200
    story = callbacks.recap_of_night(night)
    reply = post(*callbacks.console_recap(night, story, recap=night["id"]))
    assert reply.text.count("tallies") == 500


@pytest.mark.parametrize("game", ["affinity", "aficionado"])
def test_the_longest_game_s_recap_is_drawn(post, game):
    for draw in (callbacks.tv_recap, callbacks.console_recap):
        assert "recap.json" in post(*draw(*callbacks.longest_game(game))).text


@pytest.mark.parametrize(("path", "most"), [(TV, 4), (CONSOLE, 6)])
def test_a_body_is_bounded_whether_or_not_its_length_is_declared(post, client, path, most):
    body, said = b" " * most * MB + b"{}", f"413 A callback takes {most} MB at most."
    assert refusal(post(path, body)) == said
    chunked = {"wsgi.input_terminated": True, "wsgi.input": BytesIO(body), "CONTENT_LENGTH": ""}
    headers = {"Transfer-Encoding": "chunked"}
    assert refusal(post(path, b"", environ_overrides=chunked, headers=headers)) == said


@pytest.mark.parametrize("path", [TV, CONSOLE])
@pytest.mark.parametrize(
    ("body", "said"),
    [
        (b"", "400 .* not JSON"),
        (b'{"output": "\xff"}', "400 .* not JSON"),
        (b"9" * 5000, "400 .* not JSON"),
        (b"{}", "422 .* missing required field `output`"),
        (b"[]", "422 .* Expected `object`"),
        (b'{"output": "\\ud800", "outputs": [], "inputs": []}', "422 No callback"),
        (b'{"output": "page.data", "outputs": [], "inputs": []}', "422 No callback"),
        (b"[NaN]", "422 A number"),
        (b"[1e999]", "422 A number"),
        (b"[" * 33 + b"]" * 33, "413 .* 32 levels"),
        (b"[" * 100_000, "413 .* 32 levels"),
        ([0] * 5001, "413 .* 5,000 items"),
        ([[[]] * 4000] * 101, "413 .* 400,000 values"),
        ({"x" * 20_001: 0}, "413 .* 20,000 characters"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_is_no_callback_is_refused_by_name_and_not_logged(post, caplog, path, body, said):
    assert re.match(said, refusal(post(path, body)))
    assert not caplog.records


def test_a_callback_is_plain_json_and_the_editor_has_none(post, view):
    path, body = paint(view)
    packed = gzip.compress(callbacks.encoded(body))
    assert refusal(post(path, packed, headers={"Content-Encoding": "gzip"})).startswith("415")
    assert refusal(post(path, body, content_type="text/plain")).startswith("415")
    assert refusal(post(EDITOR, body)) == "422 This page has no callback on the server."


def test_a_callback_that_is_wired_or_shaped_otherwise_is_told_where(post, view, caplog):
    path, body = paint(view)
    assert "`inputs` must be page.data, view.data" in refusal(post(path, body | {"inputs": []}))
    assert "`outputs`" in refusal(post(path, body | {"outputs": body["outputs"][1:]}))
    assert re.match("422 `page`.*query", refusal(post(*paint(view, page=OPENED | {"query": 1}))))
    assert re.match("422 `inbox`.*tap", refusal(post(*console(view, {"tap": "go"}))))
    assert "20,000 characters" in refusal(post(*paint(renamed(view, "x" * MB))))
    assert not caplog.records


def test_a_path_whose_first_slash_is_doubled_is_answered_and_passes_the_same_gate(post, view):
    doubled = {"environ_overrides": {"PATH_INFO": f"/{TV}"}}
    assert post(*paint(view), **doubled).json == post(*paint(view)).json
    assert post(TV, b"{", **doubled).json["code"] == "malformed"


def test_a_callback_s_reply_is_what_dash_s_own_would_be(post, view, monkeypatch):
    monkeypatch.setattr("gamenight_dashboard.callbacks.serve", lambda *_: None)
    by_dash = create_app().test_client()
    shown = post(*paint(view)).json["response"]["shown"]["data"]
    patched = paint(view | {"name": "Another"}, shown=shown)
    for path, body in (paint(view), patched, callbacks.tv_recap(*full_table("affinity")[1:])):
        assert post(path, body).json == by_dash.post(path, json=body).json


def as_release_1_0(outputs, state="", **inputs):
    """The outputs and the state are in a line each. Every input is a Store's data."""
    wires = [
        dict(zip(("id", "property"), name.split("."), strict=True)) for name in outputs.split()
    ]
    stores = [{"id": id, "property": "data", "value": value} for id, value in inputs.items()]
    return {
        "output": f"..{'...'.join(outputs.split())}.." if wires[1:] else outputs,
        "outputs": wires if wires[1:] else wires[0],
        "inputs": [store for store in stores if store["id"] not in state.split()],
        "state": [store for store in stores if store["id"] in state.split()],
    }


def test_a_tv_left_open_from_release_1_0_is_painted_and_gets_its_recap(post):
    _, view, story = full_table("affinity")
    outputs = """screen.children shown.data screen.className screen.style screen.data-version
        says.children notices.children sound.children language.data cue.data follow.data
        ended.data"""
    painted = post(TV, as_release_1_0(outputs, "shown", page=OPENED, view=view, shown=None))
    ended = painted.json["response"]["ended"]["data"]
    asked = post(TV, as_release_1_0("request.data", ended=ended)).json["response"]["request"][
        "data"
    ]
    reply = {"tag": asked["tag"], "status": 200, "body": story, "all": []}
    stores = {"reply": reply, "ended": ended, "page": OPENED, "language": "en"}
    assert (
        "recap.json" in post(TV, as_release_1_0("recap.children", "page language", **stores)).text
    )


def test_a_console_left_open_from_release_1_0_is_drawn(post, view):
    outputs = """desk.data gamenight-console.data follow.data request.data upload.data chrome.data
        head.children stage.children entry.children side.children foot.children bar.children
        offline.children notice.children dialog-notice.children said.children lookup.children
        sheet.children"""
    wired = as_release_1_0(outputs)
    body = console(view)[1] | {"output": wired["output"], "outputs": wired["outputs"]}
    assert "stage" in post(CONSOLE, body).json["response"]


def test_only_a_long_reply_is_compressed_and_only_if_that_is_wanted(post, view):
    def ask(view, coding):
        return post(*paint(view), headers={"Accept-Encoding": coding})

    assert gzip.decompress(ask(view, "br, gzip").data) == ask(view, "gzip;q=0").data
    assert ask(view, "gzip").content_encoding == "gzip"
    assert ask(None, "gzip").json


def test_half_of_a_surrogate_pair_comes_back_as_it_was_sent(client, view):
    path, body = paint(view, shown={"kept": "\ud83d"})
    assert client.post(path, json=body).json["response"]["shown"]["data"]["kept"] == "\ud83d"


def test_a_callback_s_reply_has_the_headers_of_any_other(post, client, view):
    other = client.get("/healthz").headers
    for reply in (post(*paint(view)), post(TV, b"")):
        differing = {name for name, value in other if reply.headers.get(name) != value}
        assert differing <= {"Content-Type", "Content-Length"}


def changed(value):
    """The value with each of its parts in turn left out, or of another kind."""
    yield from (None, "x", 10**12, [], {})
    if isinstance(value, dict):
        for name, part in value.items():
            yield {key: each for key, each in value.items() if key != name}
            yield from (value | {name: other} for other in changed(part))
    elif isinstance(value, list) and value:
        yield from ([other, *value[1:]] for other in changed(value[0]))


def test_no_wrong_part_of_a_view_is_a_500_or_reaches_the_log(post, view, caplog, capfd):
    night = callbacks.fullest_night(guests=3, tables=1) | {"league": None}
    statuses = {
        post(*paint(each)).status_code for shown in (view, night) for each in changed(shown)
    }
    assert statuses == {200, 422}
    lines = [record.getMessage() for record in caplog.records]
    assert all(re.fullmatch(r"A callback failed: \w+ at [\w/.:, ]+", line) for line in lines)
    assert not any(record.exc_info for record in caplog.records)
    assert capfd.readouterr() == ("", "")


def test_a_bug_of_ours_is_logged_with_its_place_but_not_at_every_paint(
    post, view, caplog, monkeypatch
):
    monkeypatch.setattr(lobby, "PLACES_IN_A_ROW", 0)
    for _ in range(3):
        assert "ZeroDivisionError" in refusal(post(*paint(view | {"status": "lobby"})))
    (record,) = caplog.records
    assert record.levelno == logging.ERROR
    assert re.search(r"ZeroDivisionError at tv/lobby.py:\d+, from .*tv/page.py", record.message)


def test_a_long_name_cannot_be_drawn_again_and_again(post):
    night = callbacks.fullest_night(guests=1, tables=1) | {"league": None}
    night["guests"][0]["label"] = LONGEST
    night["tables"][0]["guests"] *= 4000
    typed = {"tap": {"name": "add", "args": {"session": "s_id"}}, "fields": {"names": "a," * 4000}}
    for asked in (paint(night), console(night), console(full_table("affinity")[0], typed)):
        assert refusal(post(*asked)) == "413 A callback may lay out 5,000,000 letters at most."


def test_a_count_asks_for_no_more_bots_than_a_table_seats(post, view):
    tap = {"name": "add_bots", "args": {"session": view["id"], "count": 10_000}}
    assert len(post(*console(view, {"tap": tap})).json["response"]["request"]["data"]) == 12


def test_drawing_stops_when_its_time_is_up(post, view, monkeypatch):
    monkeypatch.setattr(effort, "MOST_SECONDS", 0)
    assert refusal(post(*paint(view))) == "413 A callback may draw for 0 seconds at most."


def test_a_long_text_is_shortened_in_few_steps_and_is_kept_in_no_cache():
    caches = typography._type_size, typography._on_one_line
    before = [cache.cache_info().misses for cache in caches]
    with effort.bounded():
        assert len(typography.one_line(LONGEST, 20, 2).children) < 50
        typography.fitted(LONGEST, typography.Area(20, 2, 2))
    assert [cache.cache_info().misses for cache in caches] == before


@pytest.mark.parametrize(
    "file",
    [
        "/_tv/_dash-component-suites/dash/html/dash_html_components.v1m{}.min.js",
        "/static/display.ttf?{}",
    ],
)
def test_a_large_file_is_compressed_once_under_any_fingerprint(client, monkeypatch, file):
    compressed, compress = [], flask_compress._compress_data
    monkeypatch.setattr(
        flask_compress, "_compress_data", lambda *given: compressed.append(1) or compress(*given)
    )
    for number in range(3):
        assert client.get(file.format(number), headers={"Accept-Encoding": "gzip"}).data
    assert len(compressed) <= 1


def test_a_part_of_the_font_is_not_kept_as_the_whole():
    client, packed = create_app().test_client(), {"Accept-Encoding": "gzip"}
    client.get("/static/display.ttf", headers=packed | {"Range": "bytes=0-999"})
    whole = gzip.decompress(client.get("/static/display.ttf", headers=packed).data)
    assert whole == client.get("/static/display.ttf").data


def test_a_script_that_dash_lacks_is_a_404(client):
    scripts = re.findall(r'src="(/_tv/_dash-component-suites/[^"]+)"', client.get("/tv/a").text)
    asked = [*(f"{script}.map" for script in scripts), "/_tv/_dash-component-suites/os/x.js"]
    assert {client.get(address).status_code for address in asked} == {404}
