"""Presence and the audience, across two API processes."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from gamenight.games.game import CrowdAnswer
from gamenight.games.refusals import WrongPhase
from gamenight.service.callers import Caller, Role
from gamenight.service.commands import audience
from gamenight.service.commit.limits import Toll
from gamenight.service.commit.writes import Write
from gamenight.service.service import Service
from gamenight_cli.bots.client import Refused
from tests.api.calls import problem
from tests.harness.waiting import wait_for

UNTIMED = {"compose_seconds": None, "guess_seconds": None, "reveal_seconds": None}


def discussing(api):
    table = api.table("affinity", options=UNTIMED)
    table.play(until=lambda view: view["phase"] == "guessing")
    return table


def meant_and_not(table):
    meant = table.view(table.view()["board"]["sentence"]["author"])["you"]["emotion"]
    return meant, "sad" if meant == "fun" else "fun"


def settle(table):
    return table.move(table.view()["board"]["totem"], "guess", emotion="fun")


def test_a_player_is_connected_for_as_long_as_any_replica_streams_to_them(pair_urls, connect):
    here, there = map(connect, pair_urls)
    table = here.table("affinity", 2, start=False)
    bot, tv = table.add_bot(), table.stream(room=True)
    assert tv.wait_for_room(bool) == {"connected": [bot], "audience": 0, "last": None}
    first, second = table.stream("p1"), there.stream(table.path, table.tokens["p1"])
    other = there.stream(table.path, table.tokens["p2"])
    assert table.room()["connected"] == ["p1", "p2", bot]
    tv.wait_for_room(lambda room: room["connected"] == ["p1", "p2", bot])
    first.close()
    other.close()
    assert tv.wait_for_room(lambda room: "p2" not in room["connected"])["connected"] == ["p1", bot]
    assert not second.closed
    assert len(tv.views) == 1


def test_the_crowd_s_tally_shows_once_its_turn_is_settled_and_changes_no_score(pair):
    table = discussing(pair)
    before, (meant, other) = table.view(), meant_and_not(table)
    right, wrong, silent = (table.join_audience() for _ in range(3))
    phone, tv = pair.stream(table.path, right, room=True), table.stream(room=True)
    for member, emotion in (right, other), (wrong, meant), (right, meant), (wrong, other):
        table.answer_from_audience(member, before["turn"], emotion=emotion)
    assert table.view()["version"] == before["version"]
    for token in None, right, table.host_token:
        assert table.room(token) == {"connected": [], "audience": 3, "last": None}
    assert not any(room["last"] for room in phone.rooms + tv.rooms)

    board = settle(table)["board"]
    assert board["harmony"] + board["discord"] == 1
    emotions = dict.fromkeys(board["emotions"], 0) | {meant: 1, other: 1}
    last = {"turn": before["turn"], "answers": 2, "right": 1, "emotions": emotions}
    assert tv.wait_for_room(lambda room: room["last"])["last"] == last
    assert phone.wait_for_room(lambda room: room["last"])["last"] == last | {"you": {"right": True}}
    assert [table.room(m)["last"]["you"]["right"] for m in (wrong, silent)] == [False, None]
    with problem("wrong_phase"):
        table.answer_from_audience(silent, before["turn"], emotion=meant)
    assert phone.views[0]["you"] is None


def test_the_last_tally_stands_while_later_turns_are_answered_or_dropped(pair):
    table = pair.table("affinity", 5, options=UNTIMED)
    table.play(until=lambda view: view["phase"] == "guessing")
    members = [table.join_audience() for _ in range(3)]

    def answered_by(count):
        view = table.view()
        for member in members[:count]:
            table.answer_from_audience(member, view["turn"], emotion="sad")
        return view

    answered_by(3)
    settle(table)
    table.control("skip")
    author = answered_by(2)["board"]["sentence"]["author"]
    pair.send("DELETE", f"{table.path}/players/{author}", token=table.host_token)
    turn = answered_by(1)["turn"]
    # Each replica reads a tally for itself.
    assert {table.room()["last"]["answers"] for _ in range(12)} == {3}
    settle(table)
    assert [table.room()["last"][field] for field in ("turn", "answers")] == [turn, 1]
    table.control("skip")
    answered_by(2)
    settle(table)
    assert table.room()["last"]["answers"] == 2


def test_an_answer_that_races_the_reveal_is_counted_only_if_it_was_taken(pair):
    table = discussing(pair)
    turn, members = table.view()["turn"], [table.join_audience() for _ in range(40)]

    def act(member):
        if member is None:
            return settle(table) and table.room()["last"]["answers"]
        try:
            table.answer_from_audience(member, turn, emotion="fun")
        except Refused as refusal:
            return refusal.code
        return "taken"

    with ThreadPoolExecutor(12) as pool:
        outcomes = [*pool.map(act, [*members[:12], None, *members[12:]])]
    assert outcomes.pop(12) == outcomes.count("taken") == table.room()["last"]["answers"]
    assert {*outcomes} <= {"taken", "wrong_phase"}


def test_an_answer_that_the_reveal_overtakes_is_refused(pair, pair_settings, monkeypatch):
    table, service = discussing(pair), Service(pair_settings)
    member = Caller.of(Role.AUDIENCE, table.join_audience(), pair_settings)
    answer, commit_each = CrowdAnswer(table.view()["turn"], "sad"), service.store.commit_each

    def overtaken(batches):
        monkeypatch.undo()
        settle(table)
        return commit_each(batches)

    monkeypatch.setattr(service.store, "commit_each", overtaken)
    with pytest.raises(WrongPhase):
        audience.answer(service, table.id, Write(member, Toll(service, None), "", None), answer)
    assert table.room()["last"]["answers"] == 0


def test_answers_that_arrive_together_each_stand_or_fall_alone(pair_urls, connect):
    table = discussing(connect(pair_urls[0]))
    turn, outsider = table.view()["turn"], discussing(table.client).join_audience()
    cases = [(table.join_audience(), turn, None) for _ in range(8)]
    cases[::2] = [
        (outsider, turn, "unauthorized"),
        (table.tokens["p1"], turn, "forbidden"),
        (table.join_audience(), turn + 1, "stale_turn"),
        (None, turn, "unauthorized"),
    ]

    def refusal(case):
        try:
            table.answer_from_audience(*case[:2], emotion="sad")
        except Refused as refused:
            return refused.code

    with ThreadPoolExecutor(len(cases)) as pool:
        assert [*pool.map(refusal, cases)] == [code for *_, code in cases]
    settle(table)
    assert table.room()["last"]["answers"] == 4


def test_a_retry_gets_its_token_back_and_does_not_undo_a_later_answer(pair):
    table = discussing(pair)
    url, turn = f"{pair.addresses[0]}/api/v1{table.path}/audience", table.view()["turn"]
    key = {"Idempotency-Key": "the-same-key-each-time"}
    (token,) = {pair.http.post(url, headers=key).json()["token"] for _ in range(2)}
    assert pair.post(f"{table.path}/audience", {}, token) == {"token": token}

    def retry(emotion):
        headers, body = (
            key | {"Authorization": f"Bearer {token}"},
            {"turn": turn, "emotion": emotion},
        )
        return pair.http.post(f"{url}/answers", headers=headers, json=body).status_code

    assert retry("fun") == 204
    table.answer_from_audience(token, turn, emotion="sad")
    assert [retry("fun"), retry("creepy")] == [204, 422]
    settle(table)
    assert retry("fun") == 204
    room = table.room()
    assert (room["audience"], room["last"]["answers"], room["last"]["emotions"]["sad"]) == (1, 1, 1)


def test_the_audience_follows_rematches_by_watch_id_and_reaches_no_other_table(pair, night):
    night.crowd(6)
    night.seat("affinity", table_size=3)
    started = night.control("start")
    ours, theirs = (f"/sessions/{row['id']}" for row in started["tables"])
    watched = f"/sessions/{pair.get(ours)['watch_id']}"
    member = pair.post(f"{watched}/audience", {})["token"]
    for control in "end", "rematch":
        pair.post(f"{ours}/controls", {"type": control}, night.token)
    assert pair.get(f"/sessions/{pair.get(watched)['rematch']}/room", member)["audience"] == 1
    with problem("unauthorized"):
        pair.get(f"{theirs}/room", member)


def test_an_audience_is_a_thousand_whose_streams_crowd_nobody_out(pair):
    table = pair.table("affinity")

    def join(_):
        try:
            return table.join_audience()
        except Refused as refusal:
            return refusal.code

    with ThreadPoolExecutor(12) as pool:
        tokens = [*pool.map(join, range(1030))]
    assert (tokens.count("audience_full"), table.room()["audience"]) == (30, 1000)
    url = f"{pair.addresses[0]}/api/v1{table.path}/stream?room=true"
    with ExitStack() as streams:
        for token in *tokens[:210], table.tokens["p1"], None:
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            assert streams.enter_context(pair.http.stream("GET", url, headers=headers)).is_success


def test_a_client_that_does_not_ask_for_the_room_is_sent_only_views(pair):
    table = discussing(pair)
    released, asking = table.stream("p1"), table.stream("p2", room=True)
    table.answer_from_audience(table.join_audience(), table.view()["turn"], emotion="sad")
    settle(table)
    asking.wait_for_room(lambda room: room["last"])
    version = table.control("skip")["version"]
    released.wait_for(lambda view: view["version"] == version)
    assert released.rooms == []


def test_the_room_is_sent_at_most_twice_a_second(pair):
    table, began = pair.table("affinity"), time.monotonic()
    tv = table.stream(room=True)
    for _ in range(60):
        table.join_audience()
    tv.wait_for_room(lambda room: room["audience"] == 60)
    assert len(tv.rooms) <= 1 + 2 * (time.monotonic() - began)


def test_a_deleted_table_leaves_no_room_behind(pair, redis):
    table, before = discussing(pair), {*redis.keys("pair:audience:*")}
    table.answer_from_audience(table.join_audience(), table.view()["turn"], emotion="sad")
    phone = table.stream("p1", room=True)
    pair.send("DELETE", table.path, token=table.host_token)
    wait_for(lambda: phone.closed, "the stream's end")
    assert {*redis.keys("pair:audience:*")} == before
    wait_for(lambda: not redis.keys(f"*{table.id}*"), "the table's keys to go")


def test_a_night_names_the_away_players_whom_its_games_wait_for(pair, night):
    options = {"options": UNTIMED, "key": night.token, "night": night.id}
    table, paused = pair.table("affinity", **options), pair.table("affinity", **options)
    paused.control("pause")
    table.stream("p1")
    hand = table.view("p2")["you"]["hand"]
    table.move("p2", "compose", **{part: cards[0]["id"] for part, cards in hand.items()})
    held = pair.get(f"{night.path}/held", night.token)
    assert held == {"items": [{"table": table.id, "names": ["Cléo"]}]}
