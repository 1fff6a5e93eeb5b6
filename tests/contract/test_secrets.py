"""What must never be stored, logged or shown."""

import json
import re
import socket

import pytest

from gamenight.decks.catalog import builtin_decks
from tests.contract.keys import CREATE_KEY, OPERATOR_KEY, bearer
from tests.contract.marked_decks import upload
from tests.harness.redis_servers import start_redis

CARD_TEXT = re.compile(r"[a-z]+\d+x\b")
SHORT = {
    "affinity": {"harmony_goal": 4, "discord_goal": 4, "reveal_seconds": 0},
    "aficionado": {"target": 3, "answers": "typed", "reveal_seconds": 0},
}


def card_texts(value):
    return {*CARD_TEXT.findall(json.dumps(value))}


def test_no_token_or_key_reaches_redis_or_a_log(launcher, connect):
    redis = start_redis(launcher)
    env = {
        "REDIS_URL": redis.url,
        "GAMENIGHT_OPERATOR_KEY": OPERATOR_KEY,
        "GAMENIGHT_CREATE_KEY": CREATE_KEY,
        "GAMENIGHT_RATE_LIMITS": "on",
        "GAMENIGHT_LOG_LEVEL": "debug",
    }
    monitor = socket.create_connection(("127.0.0.1", redis.port), timeout=60)
    with monitor, monitor.makefile("rb") as commands:
        monitor.sendall(b"MONITOR\r\n")
        assert commands.readline() == b"+OK\r\n"
        worker, server = launcher.role("worker", env=env, wait=False), launcher.role("api", env=env)
        api, secrets = connect(server.url), {OPERATOR_KEY, CREATE_KEY, "a-guest-s-own-id"}
        secrets.add("a-member-s-answer")
        api.http.event_hooks["request"] = [
            lambda request: secrets.update(request.headers.get_list("Idempotency-Key"))
        ]
        night = api.post("/nights", {"name": "Friday"}, CREATE_KEY)
        secrets |= {night["token"], upload(api, "affinity", OPERATOR_KEY)["token"]}
        for game, options in SHORT.items():
            table = api.table(game, key=night["token"], night=night["night"]["id"], options=options)
            table.join("Zoe", guest="a-guest-s-own-id")
            table.stream("p1")
            secrets.add(member := table.join_audience())
            turn = table.play(until=lambda view: view["phase"] in ("guessing", "open"))["turn"]
            answer = {"emotion": "fun"} if game == "affinity" else {"text": "a-member-s-answer"}
            table.answer_from_audience(member, turn, **answer)
            table.play()
            moved = api.post(f"{table.path}/players/p1/token", None, table.host_token)
            old = bearer(table.tokens["p1"])
            assert api.http.get(f"{server.url}/api/v1{table.path}", headers=old).status_code == 401
            secrets |= {table.host_token, moved["token"], *table.tokens.values()}
        path = f"/nights/{night['night']['id']}"
        guests = [
            api.post(f"{path}/guests", {"name": n, "guest": "a-guest-s-own-id" + n}) for n in "XYZ"
        ]
        api.post(f"{path}/rounds", {"game": "affinity"}, night["token"])
        guests.append(
            api.post(f"{path}/guests/{guests[0]['guest']['id']}/token", None, night["token"])
        )
        secrets |= {guest["token"] for guest in guests}
        redis.client.echo("the end")
        sent = b""
        while b"the end" not in (line := commands.readline()):
            sent += line
    logs = server.log + worker.log
    assert table.id.encode() in sent
    assert "/moves" in logs
    assert [secret for secret in secrets if secret.encode() in sent or secret in logs] == []


@pytest.mark.parametrize("game", SHORT)
def test_nobody_is_shown_a_card_before_the_rules_reveal_it(api, stack, game):
    night = api.post("/nights", {"name": "Friday"})
    night_path = f"/nights/{night['night']['id']}"
    ids = {"night": night["night"]["id"], "deck": upload(api, game)["deck"]["id"]}
    table = api.table(game, key=night["token"], options=SHORT[game], **ids)
    streams = [table.stream(), api.stream(table.path, table.host_token), api.stream(night_path)]
    streams.append(api.stream(f"{night_path}/overview"))
    revealed, hidden = set(), set()

    def check(_):
        # Pausing holds the worker back, so that every reply is of one moment.
        board = table.control("pause")["board"]
        views = {player: table.view(player) for player in table.tokens}
        yous = {player: view.pop("you") for player, view in views.items()}
        shown = [views, *(stream.views[:] for stream in streams)]
        shown += [api.get(table.path, table.host_token), api.get(night_path), table.view()]
        shown += [api.get(f"{table.path}/{part}") for part in ("events", "turns", "recap")]
        shown += [api.get(f"{night_path}/recap"), api.get(f"/decks/{ids['deck']}")]
        shown.append(api.http.get(f"{stack.url}/api/v1{table.path}/recap?format=csv").text)
        revealed.update(_revealed(board, yous, table.view()["turn"]))
        assert card_texts(shown) <= revealed
        held = [text for you in yous.values() for text in card_texts(you) - revealed]
        assert len(held) == len({*held}), "Two players see the same secret."
        hidden.update(held)
        table.control("resume")

    table.play(until=check)
    assert revealed
    assert hidden - revealed
    composed = [event for event in table.events() if event["type"] in ("compose", "choose")]
    assert {tuple(event) for event in composed} == {
        ("seq", "version", "at", "turn", "type", "player")
    }


def test_nothing_shows_a_narrator_s_solution_early_or_another_s_near_miss(api):
    options = {"narrator": True, "part_seconds": 0, "buzz_seconds": None, "reveal_seconds": None}
    table = api.table("aficionado", 2, start=False, options=options)
    tokens = None, table.host_token, table.tokens["p2"], table.join_audience()
    streams = [api.stream(table.path, token, room=True) for token in tokens]
    table.control("start")
    view = table.wait_for(lambda view: view["phase"] == "open")
    riddles = builtin_decks()["aficionado-en"].cards
    solution = next(each.solution for each in riddles if [*each.parts] == view["board"]["parts"])

    def shown(version):
        for stream in streams:
            stream.wait_for(lambda view: view["version"] == version)
        parts = "", "/events", "/turns", "/recap", "/room"
        replies = [api.get(table.path + part, token) for part in parts for token in tokens]
        return json.dumps([replies, [(s.views, s.rooms) for s in streams]], ensure_ascii=False)

    table.answer_from_audience(tokens[-1], view["turn"], text=solution)
    missed = table.move("p1", "answer", text=f"{solution} qqq")
    assert missed["you"]["near_miss"].endswith("qqq")
    assert solution not in (early := shown(missed["version"]))
    assert '"right"' not in early
    assert solution in (late := shown(table.control("skip")["version"]))
    assert " qqq" not in late


def _revealed(board, yous, turn):
    """What the rules make public by now, from the secrets of those who hold them."""
    last = board["last"]
    assert not last or last["turn"] < turn or not board.get("sentence")
    if board["game"] == "affinity":
        author = board["sentence"] and board["sentence"]["author"]
        return card_texts(yous[author]["sentence"]) if author else set()
    assert [player for player, you in yous.items() if card_texts(you)] in ([], [board["reader"]])
    riddle = yous[board["reader"]]["riddle"]
    read = riddle["parts"][: len(board["parts"])] if riddle else []
    return card_texts([read, last and last["solution"]])
