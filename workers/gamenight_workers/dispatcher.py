"""Turns the deadlines that are due into RQ jobs."""

from threading import Event, Thread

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


def timer_queue(client: Redis) -> Queue:
    return Queue("timers", connection=client, serializer=JSONSerializer)


class Dispatcher:
    def __init__(self, store: Store, queue: Queue) -> None:
        self.pulse = Pulse("dispatcher")
        self._store = store
        self._queue = queue
        self._queued = 0

    def run(self, stop: Event) -> None:
        """Sleeps until the next deadline. An alarm that is lost costs a look's delay at most."""
        alarm = Event()
        subscription = Subscription(self._store, lambda *_: alarm.set(), lambda _: alarm.set())
        subscription.add(self._store.keys.alarm)
        Thread(target=subscription.run, args=(stop,), name="alarm", daemon=True).start()
        while not stop.is_set():
            alarm.clear()
            try:
                pause = min(self._dispatch(), LOOK_SECONDS)
            except (StoreFailure, RedisError) as error:
                self.pulse.fail(error)
                pause = RETRY_SECONDS
            else:
                self.pulse.succeed()
            stop.wait(GATHER_SECONDS)
            alarm.wait(pause - GATHER_SECONDS)

    def _dispatch(self) -> float:
        """How many seconds it is until there is more to do."""
        if self._queued:
            self._queued = self._queue.count
        if (room := JOBS_AHEAD - self._queued) <= 0:
            return 0
        lease = self._store.lease(room * SESSIONS_A_JOB, LEASE_MS)
        due = lease.due
        if batches := [due[at : at + SESSIONS_A_JOB] for at in range(0, len(due), SESSIONS_A_JOB)]:
            self._queue.enqueue_many(map(_job, batches))
            self._queued += len(batches)
        return lease.seconds_to_next


def _job(session_ids: list[str]) -> EnqueueData:
    return Queue.prepare_data(
        jobs.settle,
        (session_ids,),
        # The description would otherwise list the ids, and an id is the right to join.
        description="settle",
        ttl=JOB_SECONDS,
        timeout=JOB_SECONDS,
        result_ttl=0,
        failure_ttl=KEEP_FAILURE_SECONDS,
    )
