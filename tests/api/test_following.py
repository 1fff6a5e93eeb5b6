"""Streams, the log, turns and recaps."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor

from tests.api.calls import call, win
from tests.harness.waiting import wait_for

QUICK = {"reveal_seconds": 0}


def test_a_stream_opens_with_the_view_and_never_goes_back(pair):
    table = pair.table("affinity", options=QUICK | {"harmony_goal": 1, "discord_goal": 1})
    streams = {player: table.stream(player) for player in (None, "p1", "p2")}
    assert streams["p1"].views[0]["you"] == table.view("p1")["you"]
    final = table.play()
    for player, stream in streams.items():
        last = stream.wait_for(lambda view: view["version"] == final["version"])
        assert last | {"now": ""} == table.view(player) | {"now": ""}
        versions = [view["version"] for view in stream.views]
        assert versions == sorted(set(versions))


def test_a_message_is_a_state_event_with_the_version_as_its_id(pair):
    table = pair.table("affinity")
    with pair.http.stream("GET", f"{pair.addresses[0]}/api/v1{table.path}/stream") as reply:
        lines = reply.iter_lines()
        assert [next(lines), next(lines), next(lines)[:7]] == ["event: state", "id: 5", "data: {"]
        assert [next(lines), next(lines)[0]] == ["", ":"]
    assert reply.headers["X-Accel-Buffering"] == "no"


def test_a_stream_closes_when_its_token_stops_working_or_the_session_is_deleted(pair):
    table = pair.table("affinity", 4)
    removed, stays = table.stream("p1"), table.stream("p2")
    pair.send("DELETE", f"{table.path}/players/p1", token=table.host_token)
    wait_for(lambda: removed.closed, "the removed player's stream to close")
    stays.wait_for(lambda view: view["players"][0]["state"] == "left")
    assert len(removed.views) == 1
    pair.send("DELETE", table.path, token=table.host_token)
    wait_for(lambda: stays.closed, "the other stream to close")


def test_a_change_that_the_subscription_missed_is_read_again(pair, redis):
    table = pair.table("affinity")
    key, stream = f"pair:session:{table.id}", table.stream()
    before = redis.hgetall(key)
    table.control("pause")
    stream.wait_for(lambda view: view["status"] == "paused")
    unseen = redis.hget(key, "data").replace(b'"version":6', b'"version":7')
    redis.hset(key, mapping={"revision": "unpublished", "data": unseen})
    redis.client_kill_filter(_type="pubsub")
    stream.wait_for(lambda view: view["version"] == 7)

    # As after a failover to a replica that lagged.
    redis.hset(key, mapping=before)
    redis.client_kill_filter(_type="pubsub")
    wait_for(lambda: stream.closed, "the stream that showed a lost version to close")
    assert stream.views[-1]["version"] == 7


def test_the_log_is_paged_and_a_long_poll_ends_with_the_next_event(pair):
    table = pair.table("aficionado", options=QUICK)
    page = pair.get(f"{table.path}/events?after=1&limit=2")
    assert ([event["seq"] for event in page["items"]], page["next"]) == ([2, 3], 3)
    assert pair.get(f"{table.path}/events?after=5&wait_seconds=1") == {"items": [], "next": None}
    with ThreadPoolExecutor() as pool:
        held = pool.submit(pair.get, f"{table.path}/events?after=5&wait_seconds=25")
        pair.get(f"{table.path}/events?after=5&wait_seconds=1")
        assert not held.done()
        version = table.control("extend", seconds=30)["version"]
        (event,) = held.result()["items"]
    assert event | {"at": ""} == {
        "seq": 6,
        "version": version,
        "at": "",
        "turn": 1,
        "type": "extend",
        "player": None,
        "seconds": 30,
    }


def test_an_overruling_rewrites_the_turn_and_the_recap(pair):
    table = pair.table("aficionado", options=QUICK)
    win(table, "p2"), win(table, "p1")
    last = table.control("overrule_winner", player="p3")["board"]["last"]
    turns, recap = pair.get(f"{table.path}/turns")["items"], pair.get(f"{table.path}/recap")
    assert ([turn["winner"]["player"] for turn in turns], turns[-1]) == (["p2", "p3"], last)
    assert (recap["turns"], [seat["points"] for seat in recap["players"]]) == (turns, [0, 1, 1])


def test_the_csv_gives_turns_by_name_and_no_cell_can_run_as_a_formula(pair):
    table = pair.table("aficionado", ["=1+1", 'Zoé, "Z" 🎉', "＠مريم"], options=QUICK)
    win(table, "p2"), win(table, "p3")
    reply = call(pair, "GET", f"{table.path}/recap?format=csv")
    assert reply.content.startswith(b"\xef\xbb\xbfturn,")
    rows = list(csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"))))
    assert [(row["turn"], row["reader"], row["winner"]) for row in rows] == [
        ("1", "'=1+1", 'Zoé, "Z" 🎉'),
        ("2", 'Zoé, "Z" 🎉', "'＠مريم"),
    ]
