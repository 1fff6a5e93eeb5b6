"""Clients that the usual generators make from the document, with nothing edited."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from threading import Thread

import pytest
from werkzeug import Request, Response
from werkzeug.serving import make_server

from tests.harness.contract import contract
from tests.harness.programs import program
from tests.harness.receiver import LOOPBACK

PROGRAMS = Path(__file__).parent / "clients"
CHESS = {"game": "chess", "squares": 64}


@pytest.fixture
def stack(launcher):
    launcher.role("worker", env=LOOPBACK, wait=False)
    return launcher.role("api", env=LOOPBACK)


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(PROGRAMS, tmp_path, dirs_exist_ok=True)
    (tmp_path / "openapi.json").write_text(json.dumps(contract().document))
    return tmp_path


@pytest.fixture
def later_release(api):
    """The address of a server that gives real replies, with things that no client knows yet."""
    night = api.post("/nights", {"name": "Friday"})
    table = api.table("affinity", key=night["token"], night=night["night"]["id"])
    view, games, events = table.view("p1"), api.get("/games"), api.get(f"{table.path}/events")
    view |= {"phase": "applauding", "theme": "winter", "board": view["board"] | {"applause": 3}}
    events["items"].append(events["items"][-1] | {"type": "applaud", "loudness": 11})
    games["items"].append({"id": "chess", "min_players": 2, "max_players": 2, "options": CHESS})
    night = api.get(f"/nights/{night['night']['id']}")
    night["tables"].append(view | {"game": "chess", "options": CHESS, "board": CHESS, "you": CHESS})
    replies = {"known": view, "events": events, "games": games, "mixed": night}

    @Request.application
    def serve(request):
        reply = replies[request.path.rpartition("/")[2]]
        return Response(json.dumps(reply), content_type="application/json")

    server = make_server("127.0.0.1", 0, serve)
    Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


def run(folder, *command):
    tools = (Path(sys.executable).parent, Path(program("npm", "nodejs")).parent, os.environ["PATH"])
    env = os.environ | {"PATH": os.pathsep.join(map(str, tools)), "no_proxy": "127.0.0.1"}
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def check(api, hook, report):
    played, night, later = json.loads(report).values()
    hook.secret = night["secret"]
    assert hook.gets("night_finished")["data"]["night"]["id"] == night["id"]
    assert (hook.types().count("round"), hook.types().count("finish")) == (2, 4)
    assert night["games"] == [2] * 6
    records = [m["data"]["event"]["record"] for m in hook.taken() if m["type"] == "turn_settled"]
    assert len({*night["told"]} & {each.get("text") or each["solution"] for each in records}) == 2
    views = [api.get(f"/sessions/{game['id']}") for game in played]
    assert [(view["game"], view["status"]) for view in views] == [
        ("affinity", "finished"),
        ("aficionado", "finished"),
    ]
    for game in played:
        assert game["refusal"] == "wrong_phase"
        assert game["turns"] == len(api.get(f"/sessions/{game['id']}/turns")["items"]) > 3
    assert later == {
        "phase": "applauding",
        "jokers": 3,
        "event": "applaud",
        "game": "chess",
        "boards": ["affinity", "chess"],
    }


def test_a_python_client_plays_both_games_runs_a_night_and_reads_a_later_release(
    api, stack, later_release, folder, receiver
):
    options = "--path", "openapi.json", "--meta", "none", "--output-path", "generated"
    run(folder, "openapi-python-client", "generate", *options, "--fail-on-warning")
    run(folder, "mypy", "play.py", "generated")
    hook = receiver()
    check(api, hook, run(folder, sys.executable, "play.py", stack.url, later_release, hook.url))


def test_a_typescript_client_plays_both_games_runs_a_night_and_reads_a_later_release(
    api, stack, later_release, folder, receiver
):
    run(folder, "npm", "ci", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund")
    run(folder, "node_modules/.bin/openapi-typescript", "openapi.json", "-o", "generated.d.ts")
    run(folder, "node_modules/.bin/tsc")
    hook = receiver()
    check(api, hook, run(folder, "node", "play.js", stack.url, later_release, hook.url))
