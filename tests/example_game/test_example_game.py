"""Top Dog, the example of `docs/architecture.md`, dropped into a copy of the project."""

import json
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from gamenight_cli.bots.client import Client, Refused
from gamenight_cli.bots.table import NAMES, RemoteTable
from tests.api.calls import sentence
from tests.contract.compatibility import breaks
from tests.harness.phone import Phone
from tests.harness.programs import ROOT
from tests.harness.tv import Tv
from tests.javascript import __main__ as scripts

HERE = Path(__file__).parent
PACKAGES = ("gamenight", "api/gamenight_api", "dashboard/gamenight_dashboard", "tests")
PHONE_GAMES = "gamenight_dashboard/phone/static/games"
FOLDERS = {
    "rules": "gamenight/games/top_dog",
    "schemas": "gamenight_api/schemas/games",
    "screens": "gamenight_dashboard/games/top_dog",
    "phone": f"{PHONE_GAMES}/top-dog",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy, tools = tmp_path_factory.mktemp("project"), shutil.ignore_patterns("node_modules")
    for package in PACKAGES:
        shutil.copytree(ROOT / package, copy / Path(package).name, ignore=tools)
    for folder, place in FOLDERS.items():
        shutil.copytree(HERE / folder, copy / place, dirs_exist_ok=True)
    shutil.copy(HERE / "kit.py", copy / "tests/games/conformance/top_dog.py")
    shutil.copy(HERE / "words.toml", copy / "gamenight_dashboard/messages/en/top_dog.toml")
    return copy


@pytest.fixture(scope="module")
def client(project, shared_launcher):
    env = {"PYTHONPATH": str(project), "PYTHONSAFEPATH": "1", "GAMENIGHT_RATE_LIMITS": "off"}
    server = shared_launcher.role("serve", "--data-dir", project / "data", env=env)
    with closing(Client(server.url)) as opened:
        yield opened
    server.stop()


def started(client, game, **options):
    table = RemoteTable.open(client, {"game": game, "options": options}, NAMES[:3])
    table.control("start")
    return table


def test_each_table_reads_vote_as_its_own_game_does(client):
    dogs, affinity = started(client, "top-dog"), started(client, "affinity")
    for player, token in affinity.tokens.items():
        client.post(f"{affinity.path}/moves", sentence(affinity, player), token)
    with pytest.raises(Refused, match="candidate: Missing"):
        dogs.move("p2", "vote", emotion="sad")
    with pytest.raises(Refused, match="emotion: Missing"):
        affinity.move("p2", "vote", candidate="p3")
    assert affinity.move("p2", "vote", emotion="sad")["board"]["sentence"]["votes"] == {"p2": "sad"}
    assert dogs.move("p2", "vote", candidate="p3")["board"]["votes"] == {"p2": "p3"}


def test_the_document_gains_the_move_and_breaks_no_released_client(client):
    document = client.get("/openapi.json")
    assert breaks(json.loads((ROOT / "openapi/released.json").read_text()), document) == []
    schemas = document["components"]["schemas"]
    assert {"$ref": "#/components/schemas/TopDogVoteMove"} in schemas["Move"]["anyOf"]
    assert schemas["TopDogVoteMove"]["required"] == ["type", "candidate"]
    assert client.get("/games")["items"][-1]["id"] == "top-dog"


def test_the_console_the_tv_and_a_phone_show_it(client, pages):
    (url,) = client.addresses
    table = started(client, "top-dog", bones=2, vote_seconds=None)
    console = pages.open(f"{url}/#game={table.id}&token={table.host_token}")
    tv = Tv(pages, client, table.path)
    phone = Phone.open(pages, f"{url}/play/{table.view()['code']}#token={table.tokens['p1']}")
    table.move("p2", "vote", candidate="p1")
    table.move("p3", "vote", candidate="p2")
    phone.tap("vote", "Bo")
    expect(console.locator("#stage")).to_contain_text("Last: Bo got the bone.")
    expect(tv.screen).to_contain_text("Vote 2: who is top dog?")
    expect(tv.screen.locator(".dogs")).to_have_css("display", "flex")


def test_it_passes_the_conformance_suite(project):
    command = [sys.executable, "-m", "pytest", "-q", "tests/games/conformance", "-k", "top-dog"]
    done = subprocess.run(command, cwd=project, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout


def test_its_phone_script_passes_the_type_checker(project):
    scripts.install_tools()
    files = (project / PHONE_GAMES / name for name in ("contract.js", "top-dog/index.js"))
    scripts.run(scripts.TOOLS / ".bin/tsc", *scripts.TSC, *files)
