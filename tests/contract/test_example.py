"""`examples/chat.py`, as the receiver of a real night."""

import sys
from datetime import UTC, datetime

import pytest
from standardwebhooks import Webhook

from tests.harness.network import free_port
from tests.harness.night import HostedNight
from tests.harness.processes import Server
from tests.harness.programs import ROOT
from tests.harness.receiver import LOOPBACK

SHORT = {
    "affinity": {"harmony_goal": 2, "discord_goal": 2, "reveal_seconds": 0},
    "aficionado": {"target": 2, "answers": "typed", "reveal_seconds": 0},
}


@pytest.fixture
def environment(environment):
    return environment | LOOPBACK


def chat(launcher, port, secret):
    command = sys.executable, "-m", "flask", "--app", ROOT / "examples/chat.py", "run", "-p", port
    env = {"WEBHOOK_SECRET": secret}
    server = launcher.adopt(Server(command, launcher.path("chat.log"), port, env))
    server.wait_until(lambda: server.status("/") == 405, "it listened")
    return server


def test_it_tells_every_sentence_solution_and_winner_of_a_night(launcher, connect):
    launcher.role("worker", wait=False)
    api, port = connect(launcher.role("api").url), free_port()
    night = HostedNight(api)
    night.crowd(6)
    hook = api.post(f"{night.path}/webhooks", {"url": f"http://127.0.0.1:{port}/"}, night.token)
    room, texts = chat(launcher, port, hook["secret"]), []
    for game, options in SHORT.items():
        night.seat(game, options=options, table_size=3), night.control("start")
        for table in night.tables():
            table.play()
            turns = api.get(f"{table.path}/turns")["items"]
            texts += [f"“{turn.get('text') or turn['solution']}”" for turn in turns]
    night.control("announce", text="Pizza")
    winner = night.control("finish")["standings"][0]["name"]
    room.wait_for_log(f"Friday is over. Won by .*{winner}")
    texts += ["Round 1 is affinity.", "Round 2 is aficionado.", "The host says: Pizza"]
    texts += ["Table 2: Everyone makes a sentence.", "Table 1: Game over"]
    assert [text for text in texts if text not in room.log] == []
    assert room.log.count("Game over") == 4
    assert "Someone reads" not in room.log
    assert '" 500 ' not in room.log


def test_it_says_a_repeat_once_and_a_forgery_never(launcher, connect):
    secret, now = "whsec_" + "a" * 32, datetime.now(UTC)
    room, http = chat(launcher, free_port(), secret), connect().http

    def send(name, signer):
        body = '{"data": {"session": "s", "event": {"type": "join", "player": "p1", "name": "X"}}}'
        body = body.replace("X", name)
        headers = {"webhook-id": name, "webhook-timestamp": str(int(now.timestamp()))}
        headers["webhook-signature"] = Webhook(signer).sign(name, now, body)
        return http.post(room.url, content=body, headers=headers).status_code

    statuses = [send("Ana", secret), send("Ana", secret), send("Eve", "whsec_" + "b" * 32)]
    assert statuses == [204, 204, 401]
    assert (room.log.count("Ana joins."), room.log.count("Eve")) == (1, 0)
