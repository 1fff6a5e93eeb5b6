"""Runs the queued jobs with RQ, through every outage of Redis."""

import logging
import sys
import traceback
from contextlib import suppress
from datetime import timedelta
from threading import Event
from typing import Any

from redis import RedisError
from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import JobTimeoutException
from rq.utils import now

from gamenight_workers.dispatcher import JOB_SECONDS, RETRY_SECONDS
from gamenight_workers.health import Pulse
from gamenight_workers.jobs import BrokenSessions

WAIT_SECONDS = 1
HEARTBEAT = timedelta(seconds=10)


def run_jobs(kind: "type[Runner]", queue: Queue, pulse: Pulse, stop: Event) -> None:
    """Redis may forget a worker when it fails, so a new one is registered each time."""
    # RQ sets this logger's level when it is imported, and would report all its housekeeping.
    logging.getLogger("rq.worker").setLevel(logging.WARNING)
    client = queue.connection
    while not stop.is_set():
        try:
            worker = kind(queue, connection=client, serializer=JSONSerializer, worker_ttl=30)
            worker.register_birth()  # type: ignore[no-untyped-call]
            while not stop.is_set():
                worker.take_turn()
                pulse.succeed()
            worker.register_death()  # type: ignore[no-untyped-call]
        except RedisError as error:
            pulse.fail(error)
            client.connection_pool.disconnect()
            stop.wait(RETRY_SECONDS)


class Runner(SimpleWorker):
    """RQ's own loop quits on some outages, and after others backs off for up to a minute."""

    @property
    def connection_timeout(self) -> int:
        return WAIT_SECONDS + 1

    def take_turn(self) -> None:
        """Run the next job, if one comes within a second."""
        if self.should_run_maintenance_tasks:
            self.run_maintenance_tasks()  # type: ignore[no-untyped-call]
        with suppress(DequeueTimeout):
            if found := Queue.dequeue_any(
                self.queues, WAIT_SECONDS, connection=self.connection, serializer=JSONSerializer
            ):
                job, queue = found
                job.redis_server_version = self.get_redis_server_version()  # type: ignore[no-untyped-call]
                self.execute_job(job, queue)
        if not self.last_heartbeat or now() - self.last_heartbeat > HEARTBEAT:
            self.heartbeat()

    def execute_job(self, job: Job, queue: Queue) -> None:
        """RQ's records of a running job cost six syncs to disk, and leases make them needless."""
        ending = self.connection.pipeline()
        try:
            with self.death_penalty_class(JOB_SECONDS, JobTimeoutException, job_id=job.id):
                job.perform()
        except Exception:
            self.handle_exception(job, *sys.exc_info())
            self.handle_job_failure(job, queue, exc_string=traceback.format_exc())
        else:
            ending.delete(job.key)
        ending.lrem(queue.intermediate_queue_key, 1, job.id)
        ending.execute()

    def handle_exception(self, job: Job, *exc_info: Any) -> None:
        """An outage is not the job's failure, and broken sessions have been logged already."""
        if isinstance(exc_info[1], RedisError):
            raise exc_info[1]
        if not isinstance(exc_info[1], BrokenSessions):
            super().handle_exception(job, *exc_info)
