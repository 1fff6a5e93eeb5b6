"""Webhooks' own dispatcher, queue and threads, so that no receiver can delay a timer."""

import contextvars
import time
from concurrent.futures import Future, ThreadPoolExecutor

import structlog
from prometheus_client import Counter
from redis import Redis
from rq import Queue
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import TimerDeathPenalty

from gamenight.service.commands import deliveries
from gamenight.sessions.refusals import NotFound
from gamenight.store.errors import Unavailable
from gamenight.store.store import Store
from gamenight.webhooks.order import TABLES_AT_ONCE
from gamenight_workers.dispatcher import JOB_SECONDS, LOOK_SECONDS, RETRY_SECONDS, Dispatcher, job
from gamenight_workers.jobs import worker_service
from gamenight_workers.post import Spell
from gamenight_workers.runner import Runner

# How many webhooks a worker sends to at once. Retries get half, and so never crowd out the rest.
THREADS = 100
# Each thread's event loop has three.
MOST_SOCKETS = THREADS * (TABLES_AT_ONCE + 3)

log = structlog.get_logger()
disabled = Counter(
    "gamenight_webhooks_disabled", "Webhooks given up on: a 410, or a day's failing."
)
_threads = ThreadPoolExecutor(THREADS, "webhook")
_running: set[Future[None]] = set()


def deliver(name: str) -> None:
    """The RQ job. Its name and argument are stored, so another release may run it."""
    service = worker_service.get()
    try:
        if not (stored := deliveries.take_up(service, name)):
            return
        spell = Spell(stored.webhook, service.settings.webhook_networks)
        after = deliveries.record(service, stored, spell.send(deliveries.lanes(service, stored)))
    except (Unavailable, NotFound):
        # The lease runs out, and it is dispatched again.
        return
    if after and (status := after.view().status) != stored.webhook.view().status:
        if after.disabled:
            disabled.inc()
        log.info(f"webhook_{status}", webhook=after.id, reason=after.last_error)


def webhook_queue(client: Redis) -> Queue:
    return Queue("webhooks", connection=client, serializer=JSONSerializer)


class WebhookDispatcher(Dispatcher):
    def __init__(self, store: Store, queue: Queue) -> None:
        super().__init__("webhook dispatcher", store, queue, store.keys.news)

    def dispatch(self) -> float:
        keys, lease_ms = self.store.keys, JOB_SECONDS * 1000
        room, pause = THREADS - len(_running) - self.queued(), LOOK_SECONDS
        for source, reserve in ((keys.waiting, 0), (keys.held, THREADS // 2)):
            if room > reserve:
                lease = self.store.lease(source, room - reserve, lease_ms, into=keys.held)
                self.enqueue([job(deliver, name) for name in lease.due])
                room, pause = room - len(lease.due), min(pause, lease.seconds_to_next)
        return pause


class WebhookRunner(Runner):
    """Gives each job a thread, where no signal can time it."""

    death_penalty_class = TimerDeathPenalty

    def take_turn(self) -> None:
        if len(_running) < THREADS:
            super().take_turn()
        else:
            time.sleep(RETRY_SECONDS)

    def execute_job(self, job: Job, queue: Queue) -> None:
        running = _threads.submit(contextvars.copy_context().run, super().execute_job, job, queue)
        _running.add(running)
        running.add_done_callback(_running.discard)
