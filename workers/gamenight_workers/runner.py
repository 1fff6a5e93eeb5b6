"""Runs the queued jobs with RQ, through every outage of Redis."""

from contextlib import suppress
from threading import Event

from redis import Redis, RedisError
from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout
from rq.job import Job
from rq.serializers import JSONSerializer

from gamenight_workers.dispatcher import RETRY_SECONDS, timer_queue
from gamenight_workers.health import Pulse

WAIT_SECONDS = 1


def run_jobs(client: Redis, pulse: Pulse, stop: Event) -> None:
    """RQ's worker gives up when Redis fails it, so a new one is made each time."""
    while not stop.is_set():
        try:
            _Worker(client, pulse, stop).work(logging_level="WARNING")
        except RedisError as error:
            pulse.fail(error)
        client.connection_pool.disconnect()
        stop.wait(RETRY_SECONDS)


class _Worker(SimpleWorker):
    """Never waits long, since RQ's own waits and back-offs would hold up timers for minutes."""

    def __init__(self, client: Redis, pulse: Pulse, stop: Event) -> None:
        self._pulse = pulse
        self._stop = stop
        super().__init__(
            timer_queue(client), connection=client, serializer=JSONSerializer, worker_ttl=30
        )

    @property
    def connection_timeout(self) -> int:
        return WAIT_SECONDS + 1

    def dequeue_job_and_maintain_ttl(
        self, timeout: int | None, max_idle_time: int | None = None
    ) -> tuple[Job, Queue] | None:
        try:
            while not self._stop.is_set():
                self._pulse.succeed()
                with suppress(DequeueTimeout):
                    return self._next_job()
                self.heartbeat()
        except RedisError as error:
            self._pulse.fail(error)
        return None

    def _next_job(self) -> tuple[Job, Queue] | None:
        found = Queue.dequeue_any(
            self.queues, WAIT_SECONDS, connection=self.connection, serializer=JSONSerializer
        )
        if found:
            found[0].redis_server_version = self.get_redis_server_version()  # type: ignore[no-untyped-call]
        return found

    def _install_signal_handlers(self) -> None:
        """The process has its own, which outlast this worker."""

    def subscribe(self) -> None:
        """Takes no remote commands: their thread would be left behind by each outage."""
