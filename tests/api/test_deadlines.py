"""Deadlines in Redis, settled by hand here in place of a worker."""

import json

import msgspec
import pytest

from gamenight.service.commands.timers import settle, settle_together
from gamenight.service.errors import UnreadableRecord
from gamenight.service.records.envelope import FORMAT
from gamenight.service.service import Service
from tests.api.calls import call, problem, sentence, types
from tests.harness.waiting import wait_for


@pytest.fixture
def service(pair_settings):
    return Service(pair_settings)


def overdue(table):
    table.wait_for(lambda view: view["now"] > view["deadline"])
    return table


def rewrite(redis, table, change):
    key = f"pair:session:{table.id}"
    data = json.dumps(change(json.loads(redis.hget(key, "data"))))
    redis.hset(key, mapping={"data": data, "revision": "rewritten"})
    return key, data.encode()


def test_a_move_after_its_deadline_is_too_late_though_no_worker_has_acted(pair):
    table = pair.table("affinity", options={"compose_seconds": 1})
    late = sentence(overdue(table), "p1")
    with problem("paused"):
        pair.post(f"{table.path}/moves", late, table.tokens["p1"])
    assert (types(table)[-1], table.view()["pause_reason"]) == ("timeout", "idle")


def test_a_skip_that_meets_an_overdue_timer_ends_one_wait_and_not_two(pair):
    table = pair.table("aficionado", options={"read_seconds": 1})
    assert overdue(table).control("skip")["board"]["reader"] == "p2"


def test_a_timer_never_fires_early(pair, service):
    table = pair.table("affinity")
    assert (
        settle(service, table.id),
        table.id in service.store.lease(service.store.keys.deadlines, 1000, 1000).due,
    ) == (
        None,
        False,
    )
    assert types(table)[-2:] == ["start", "turn_opened"]


def test_a_lost_job_is_dispatched_again_and_a_doubled_one_does_nothing(pair, service, redis):
    table = overdue(pair.table("affinity", options={"compose_seconds": 1}))
    for _ in range(2):
        wait_for(
            lambda: table.id in service.store.lease(service.store.keys.deadlines, 1000, 1000).due,
            "a lease",
        )
    assert settle(service, table.id) > 0
    assert settle(service, table.id) is None
    assert (types(table).count("timeout"), redis.zscore("pair:deadlines", table.id)) == (1, None)


def test_a_missing_sessions_deadline_is_removed(service, redis):
    redis.zadd("pair:deadlines", {"s_gone": 1})
    assert (settle(service, "s_gone"), redis.zscore("pair:deadlines", "s_gone")) == (None, None)


def test_a_damaged_session_backs_off_and_hides_none_of_its_night(pair, service, redis):
    night = pair.post("/nights", {"name": "Friday"})
    tables = [pair.table("affinity", key=night["token"], night=night["night"]["id"]) for _ in "ab"]
    rewrite(redis, tables[0], lambda stored: stored | {"data": {}})
    redis.zadd("pair:deadlines", {tables[0].id: 1})
    with pytest.raises(msgspec.ValidationError):
        settle(service, tables[0].id)
    assert tables[0].id not in service.store.lease(service.store.keys.deadlines, 1000, 1000).due
    assert [t["id"] for t in pair.get(f"/nights/{night['night']['id']}")["tables"]] == [
        tables[1].id
    ]


def test_a_stream_whose_first_view_cannot_be_made_is_answered_with_a_problem(pair, redis):
    def misdeal(stored):
        stored["data"]["state"]["hands"]["p1"] = ["no such card"]
        return stored

    table = pair.table("affinity")
    rewrite(redis, table, misdeal)
    reply = call(pair, "GET", f"{table.path}/stream", token=table.tokens["p1"])
    assert (reply.status_code, reply.headers["Content-Type"]) == (500, "application/problem+json")


def test_a_newer_format_is_refused_and_left_untouched(pair, service, redis):
    table = pair.table("affinity")
    key, data = rewrite(redis, table, lambda stored: stored | {"format": FORMAT + 1})
    reply = call(pair, "POST", f"{table.path}/controls", {"type": "end"}, table.host_token)
    assert (reply.status_code, "newer release" in reply.json()["detail"]) == (503, True)
    with pytest.raises(UnreadableRecord):
        settle(service, table.id)
    assert redis.hget(key, "data") == data


def test_a_session_that_is_gone_costs_a_jobs_others_no_commit_of_their_own(pair, service, redis):
    table = overdue(pair.table("affinity", options={"compose_seconds": 1}))
    redis.zadd("pair:deadlines", {"s_gone": 1})
    assert len(settle_together(service, ["s_gone", table.id])) == 1
    assert (types(table)[-1], redis.zscore("pair:deadlines", "s_gone")) == ("timeout", None)
