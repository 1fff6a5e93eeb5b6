"""What wakes the dispatcher, when it would otherwise sleep for longer than a test lasts."""

from contextlib import contextmanager
from threading import Event, Thread

from rq import Queue

from gamenight.service.commit.effects import NOTICE_MS
from gamenight.store.connection import connect as connect_to_redis
from gamenight.store.keys import Keys
from gamenight.store.store import Store
from gamenight_workers import dispatcher
from tests.harness.waiting import wait_for


@contextmanager
def dispatching(settings, monkeypatch):
    """Gives the ids in the first job, once there is one."""
    monkeypatch.setattr(dispatcher, "LOOK_SECONDS", 3600)
    redis, alarm, stop = connect_to_redis(settings), Keys(settings.key_prefix).alarm, Event()
    queue = Queue(settings.key_prefix, connection=redis)
    Thread(
        target=dispatcher.TimerDispatcher(Store(settings), queue).run, args=[stop], daemon=True
    ).start()
    wait_for(lambda: redis.pubsub_numsub(alarm)[0][1], "the dispatcher to listen")
    try:
        yield lambda: wait_for(lambda: queue.jobs, "a job")[0].args[0]
    finally:
        stop.set()
        redis.publish(alarm, "")


def test_a_reshuffle_wakes_it(api, settings, monkeypatch):
    untimed = {"compose_seconds": None, "guess_seconds": None, "reveal_seconds": 0}
    table = api.table("affinity", options=untimed)
    with dispatching(settings, monkeypatch) as first_job:
        table.play(until=lambda view: view["phase"] == "reshuffling")
        assert first_job() == [table.id]


def test_it_wakes_itself_for_a_deadline_that_it_has_seen(api, settings, monkeypatch):
    table = api.table("affinity", options={"compose_seconds": 2})
    with dispatching(settings, monkeypatch) as first_job:
        assert first_job() == [table.id]


def test_it_looks_often_enough_to_see_each_deadline_that_sounds_no_alarm():
    assert dispatcher.LOOK_SECONDS * 1000 < NOTICE_MS
