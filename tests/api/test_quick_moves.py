"""A process that streams a session plays its moves from memory, with every guarantee kept."""

import json
import secrets
from contextlib import closing

import pytest

from gamenight.games.affinity.moves import Joker
from gamenight.service import queries
from gamenight.service.callers import Caller, Role
from gamenight.service.commands.actions import PlayMove
from gamenight.service.commit.limits import Toll
from gamenight.service.commit.loop import run
from gamenight.service.commit.writes import Write
from gamenight.service.service import Service
from gamenight.service.tokens import digest
from gamenight.store.keys import Keys, Kind
from tests.api.calls import call, problem, sentence, types
from tests.harness.waiting import wait_for


@pytest.fixture
def one(pair_urls, connect):
    return connect(pair_urls[0])


def remembered(table):
    """The process holds a session from the first change that it has streamed."""
    stream = table.stream()
    stream.wait_for(lambda view: view)
    table.control("lock")
    stream.wait_for(lambda view: view["locked"])
    return table


def guessing(table):
    """p1 and p2 may vote, as often as they like."""
    for player in table.tokens:
        table.client.post(f"{table.path}/moves", sentence(table, player), table.tokens[player])
    return table


def vote(table, player="p1", **request):
    body = {"type": "vote", "emotion": "fun"}
    return call(table.client, "POST", f"{table.path}/moves", body, table.tokens[player], **request)


def test_a_retry_acts_once(one):
    table, key = remembered(guessing(one.table("affinity"))), secrets.token_hex()
    assert [vote(table, key=key).status_code for _ in range(3)] == [200] * 3
    assert types(table).count("vote") == 1


def test_a_move_after_its_deadline_is_too_late(one):
    table = remembered(one.table("affinity", options={"compose_seconds": 1}))
    late = sentence(table, "p1")
    table.wait_for(lambda view: view["now"] > view["deadline"])
    with problem("paused"):
        one.post(f"{table.path}/moves", late, table.tokens["p1"])


@pytest.mark.parametrize(("in_memory", "stored", "status"), [(3, 0, 409), (0, 3, 200)])
def test_the_store_decides_where_memory_is_behind(one, redis, in_memory, stored, status):
    def set_jokers(count):
        record = json.loads(redis.hget(key, "data"))
        record["data"]["state"]["jokers"] = count
        redis.hset(key, mapping={"data": json.dumps(record), "revision": f"with {count}"})

    table = one.table("affinity")
    key = f"pair:session:{table.id}"
    set_jokers(in_memory)
    remembered(table)
    set_jokers(stored)
    joker = {"type": "joker", "cards": [sentence(table, "p1")["end"]]}
    assert call(one, "POST", f"{table.path}/moves", joker, table.tokens["p1"]).status_code == status


def test_a_night_that_is_streamed_takes_no_move(one):
    night = one.post("/nights", {"name": "Friday"})
    stream = one.stream(f"/nights/{night['night']['id']}")
    stream.wait_for(lambda view: view)
    table = one.table("affinity", key=night["token"], night=night["night"]["id"])
    stream.wait_for(lambda view: view["tables"])
    table.id = night["night"]["id"]
    assert vote(table).status_code == 404


def test_each_move_counts_once_against_its_tokens_rate(launcher, connect, settings, redis):
    api = connect(launcher.role("api", env={"GAMENIGHT_RATE_LIMITS": "on"}).url)
    table = remembered(guessing(api.table("affinity")))
    token = table.tokens["p1"]
    counter = Keys(settings.key_prefix)(Kind.RATE, f"writes:{digest(token)}")
    redis.set(counter, 0, ex=600)
    assert vote(table).status_code == 200
    bodies = {"type": "dance"}, {"type": "joker", "cards": ["x", "x"]}, {"type": "swap"}
    for body in bodies:
        assert call(api, "POST", f"{table.path}/moves", body, token).status_code == 422
    assert redis.get(counter) == b"4"
    redis.set(counter, 20, ex=600)
    assert vote(table).status_code == 429
    assert (types(table).count("vote"), vote(table, "p2").status_code) == (1, 200)


def test_the_retry_of_a_first_move_in_its_wait_is_free_too(launcher, connect, settings, redis):
    api = connect(launcher.role("api", env={"GAMENIGHT_RATE_LIMITS": "on"}).url)
    table, key = guessing(api.table("affinity")), secrets.token_hex()
    counter = Keys(settings.key_prefix)(Kind.RATE, f"writes:{digest(table.tokens['p1'])}")
    assert vote(table, key=key).status_code == 200
    redis.set(counter, 12, ex=600)
    assert (vote(table, key=key).status_code, redis.get(counter)) == (200, b"12")


@pytest.mark.parametrize("error", [0, -5_000, 5_000])
def test_a_wrong_guess_at_the_time_costs_a_reading_and_is_never_stored(
    one, pair_settings, redis, monkeypatch, error
):
    def now():
        seconds, microseconds = redis.time()
        return seconds * 1000 + microseconds // 1000

    table, service = one.table("affinity"), Service(pair_settings)
    store, readings = service.store, []
    caller = Caller.of(Role.MOVER, table.tokens["p1"], pair_settings)
    joker = Joker(cards=(sentence(table, "p1")["end"],))
    service.start()
    with closing(service.subjects.follow_session(queries.session(service, table.id, caller))[0]):
        wait_for(lambda: table.control("extend", seconds=1) and service.feeds.latest(table.id))
        wait_for(lambda: service.feeds.latest(table.id).version == table.view()["version"])
        service.feeds.latest(table.id).now = 0
        monkeypatch.setattr("gamenight.service.commit.drafts.CLOCK_TOLERANCE_MS", 4_000)
        monkeypatch.setattr(store.clock, "guess", lambda: now() + error)
        monkeypatch.setattr(
            store, "read", lambda *a, read=store.read: readings.append(a) or read(*a)
        )
        before = now()
        write = Write(caller, Toll(service, None), "moves", None)
        done = run(service, table.id, PlayMove(joker), write)
    service.stop()
    assert before <= done.snapshot.now <= now()
    assert len(readings) == bool(error)
