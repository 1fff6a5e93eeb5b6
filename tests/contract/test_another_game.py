"""A game that is only dropped into its folders, with a move named as one of Affinity's."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from gamenight_cli.bots.client import Client, Refused
from gamenight_cli.bots.table import NAMES, RemoteTable
from tests.api.calls import sentence
from tests.contract.compatibility import breaks
from tests.harness.programs import ROOT

BALLOT = Path(__file__).parent / "ballot"


@pytest.fixture
def client(tmp_path, launcher):
    for package in ("gamenight", "api/gamenight_api"):
        shutil.copytree(ROOT / package, tmp_path / Path(package).name)
    rules, schemas = tmp_path / "gamenight/games/ballot", tmp_path / "gamenight_api/schemas/games"
    rules.mkdir()
    shutil.copy(BALLOT / "game.py", rules)
    shutil.copy(BALLOT / "schemas.py", schemas / "ballot.py")
    (schemas / "ballot.md").write_text("## Ballot")
    server = launcher.role("api", env={"PYTHONPATH": str(tmp_path), "PYTHONSAFEPATH": "1"})
    with closing(Client(server.url)) as opened:
        yield opened


def test_each_table_reads_vote_as_its_own_game_does(client):
    ballot, affinity = (
        RemoteTable.open(client, {"game": game}, NAMES[:3]) for game in ("ballot", "affinity")
    )
    for table in (ballot, affinity):
        table.control("start")
    for player, token in affinity.tokens.items():
        client.post(f"{affinity.path}/moves", sentence(affinity, player), token)
    theirs, ours = {"emotion": "sad"}, {"player": "p3"}

    for table, fields, missing in ((ballot, theirs, "player"), (affinity, ours, "emotion")):
        with pytest.raises(Refused, match=f"{missing}: Missing"):
            client.post(f"{table.path}/moves", {"type": "vote", **fields}, table.tokens["p2"])
    assert affinity.move("p2", "vote", **theirs)["board"]["sentence"]["votes"] == {"p2": "sad"}
    view = client.post(f"{ballot.path}/moves", {"type": "vote", **ours}, ballot.tokens["p2"])
    assert view["result"]["winners"] == ["p3"]


def test_the_document_gains_the_move_and_breaks_no_released_client(client):
    document = client.get("/openapi.json")
    assert breaks(json.loads((ROOT / "openapi/released.json").read_text()), document) == []
    schemas = document["components"]["schemas"]
    assert {"$ref": "#/components/schemas/BallotVoteMove"} in schemas["Move"]["anyOf"]
    assert schemas["BallotVoteMove"]["required"] == ["type", "player"]
    assert client.get("/games")["items"][-1]["id"] == "ballot"
