"""Turns what is due into RQ jobs."""

from collections.abc import Callable, Sequence
from threading import Event, Thread
from typing import Any

from redis import Redis, RedisError
from rq import Queue
from rq.queue import EnqueueData
from rq.serializers import JSONSerializer

from gamenight.store.errors import StoreFailure
from gamenight.store.store import Store
from gamenight.store.subscription import Subscription
from gamenight_workers import jobs
from gamenight_workers.health import Pulse

# Less than the `NOTICE_MS` below which a deadline sounds the alarm.
LOOK_SECONDS = 0.5
# Deadlines this close together share a job, and its syncs to disk.
GATHER_SECONDS = 0.01
RETRY_SECONDS = 0.25
# A session that is not settled within its lease comes up again.
LEASE_MS = 1_000
SESSIONS_A_JOB = 25
# No more are queued than can be run before their leases end, or each would be queued twice.
JOBS_AHEAD = 8
JOB_SECONDS = 10
KEEP_FAILURE_SECONDS = 24 * 3600


class Dispatcher:
    """`channel` is where commits sound the alarm for something that is due soon."""

    def __init__(self, name: str, store: Store, queue: Queue, channel: str) -> None:
        self.pulse, self.store = Pulse(name), store
        self._queue, self._channel, self._queued = queue, channel, 0

    def dispatch(self) -> float:
        """How many seconds it is until there is more to do."""
        raise NotImplementedError

    def run(self, stop: Event) -> None:
        """Sleeps until more is due. An alarm that is lost costs a look's delay at most."""
        alarm = Event()
        subscription = Subscription(self.store, lambda *_: alarm.set(), lambda _: alarm.set())
        subscription.add(self._channel)
        Thread(target=subscription.run, args=(stop,), name="alarm", daemon=True).start()
        while not stop.is_set():
            alarm.clear()
            try:
                pause = min(self.dispatch(), LOOK_SECONDS)
            except (StoreFailure, RedisError) as error:
                self.pulse.fail(error)
                pause = RETRY_SECONDS
            else:
                self.pulse.succeed()
            stop.wait(GATHER_SECONDS)
            alarm.wait(pause - GATHER_SECONDS)

    def queued(self) -> int:
        if self._queued:
            self._queued = self._queue.count
        return self._queued

    def enqueue(self, due: Sequence[EnqueueData]) -> None:
        if due:
            self._queue.enqueue_many(due)
            self._queued += len(due)


def job(function: Callable[[Any], None], argument: object) -> EnqueueData:
    return Queue.prepare_data(
        function,
        (argument,),
        # The description would otherwise list ids, and an id is the right to join.
        description=function.__name__,
        ttl=JOB_SECONDS,
        timeout=JOB_SECONDS,
        result_ttl=0,
        failure_ttl=KEEP_FAILURE_SECONDS,
    )


def timer_queue(client: Redis) -> Queue:
    return Queue("timers", connection=client, serializer=JSONSerializer)


class TimerDispatcher(Dispatcher):
    def __init__(self, store: Store, queue: Queue) -> None:
        super().__init__("dispatcher", store, queue, store.keys.alarm)

    def dispatch(self) -> float:
        if (room := JOBS_AHEAD - self.queued()) <= 0:
            return 0
        lease = self.store.lease(self.store.keys.deadlines, room * SESSIONS_A_JOB, LEASE_MS)
        starts = range(0, len(lease.due), SESSIONS_A_JOB)
        self.enqueue([job(jobs.settle, lease.due[at : at + SESSIONS_A_JOB]) for at in starts])
        return lease.seconds_to_next
