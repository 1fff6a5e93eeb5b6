"""Timeouts and reshuffles, run by real worker processes."""

import pytest

from gamenight.service.service import Service
from gamenight.store.keys import Keys, Kind
from gamenight_workers import jobs
from tests.harness.waiting import wait_for


def timeouts(table):
    return [event for event in table.events() if event["type"] == "timeout"]


def due_tables(api, redis, keys, count):
    tables = [api.table("affinity", options={"compose_seconds": 1}) for _ in range(count)]
    wait_for(lambda: redis.zcount(keys.deadlines, 0, redis.time()[0] * 1000) == count)
    return tables


def test_a_timeout_and_a_reshuffle_reach_an_open_stream_with_no_request_made(launcher, api):
    table = api.table("affinity", options={"reveal_seconds": 2})
    stream = table.stream()
    worker = launcher.role("worker")
    last = table.play(until=lambda view: (view["turn"], view["phase"]) == (4, "revealing"))

    stream.wait_for(lambda view: view["board"]["round"] == 2)
    timeout, reshuffle, _ = table.events()[-3:]
    assert (timeout["type"], reshuffle["type"]) == ("timeout", "reshuffle")
    assert timeout["at"] >= last["deadline"]
    assert worker.status("/metrics") == 200
    assert worker.stop() == 0


def test_a_backlog_is_settled_once_by_two_workers_and_leaves_no_job(launcher, api, redis, settings):
    keys = Keys(settings.key_prefix)
    tables = due_tables(api, redis, keys, 30)
    redis.zadd(keys.deadlines, {f"expired-{number}": 0 for number in range(500)})
    for _ in range(2):
        launcher.role("worker", wait=False)

    wait_for(lambda: not redis.exists(keys.deadlines), "every deadline to be settled")
    assert [len(timeouts(table)) for table in tables] == [1] * 30
    wait_for(lambda: not redis.keys(f"{settings.key_prefix}:rq:job:*"), "the jobs to be erased")
    assert not redis.exists(keys.queue, f"{keys.queue}:intermediate")


def test_broken_sessions_hold_up_no_other(launcher, api, redis, settings):
    keys = Keys(settings.key_prefix)
    garbled, newer, wrong_type, sound = tables = due_tables(api, redis, keys, 4)
    redis.hset(keys(Kind.SESSION, garbled.id), "data", "{")
    redis.hset(keys(Kind.SESSION, newer.id), "data", '{"format": 999}')
    redis.set(keys(Kind.SESSION, wrong_type.id), "text")

    jobs.worker_service.set(Service(settings))
    with pytest.raises(jobs.BrokenSessions, match="3 of 4"):
        jobs.settle([table.id for table in tables])
    assert redis.zscore(keys.deadlines, sound.id) is None

    worker = launcher.role("worker")
    later = api.table("affinity", options={"compose_seconds": 1})
    later.stream().wait_for(lambda view: view["status"] == "paused")
    worker.wait_for_log("could not be settled")
    assert worker.status("/readyz") == 200
    assert wrong_type.id not in worker.log
    rq = f"{settings.key_prefix}:rq"
    failed, *_ = wait_for(lambda: redis.zrange(f"{rq}:failed:timers", 0, 0), "a failed job")
    assert redis.ttl(f"{rq}:job:{failed.decode()}") > 3600


def test_a_bot_that_is_due_with_another_does_not_wait_out_the_lease(api, settings):
    table, service = api.table("affinity", 0, start=False), Service(settings)
    for _ in range(3):
        table.add_bot()
    table.control("start")
    jobs.worker_service.set(service)
    for composed in 1, 2, 3:
        assert service.store.lease(service.store.keys.deadlines, 1, 3_600_000).due == [table.id]
        jobs.settle([table.id])
        assert len(table.view()["board"]["composed"]) == composed
