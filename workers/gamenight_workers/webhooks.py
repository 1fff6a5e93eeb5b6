"""Webhooks' own dispatcher, queue and threads, so that no receiver can delay a timer."""

import contextvars
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from threading import Lock

import structlog
from prometheus_client import Counter
from redis import Redis
from rq import Queue
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import TimerDeathPenalty

from gamenight.service.commands import deliveries
from gamenight.service.records.webhooks import StoredWebhook
from gamenight.service.service import Service
from gamenight.sessions.refusals import NotFound
from gamenight.store.errors import Unavailable
from gamenight.store.store import Store
from gamenight.webhooks.order import TABLES_AT_ONCE
from gamenight.webhooks.shares import Shares
from gamenight_workers.dispatcher import JOB_SECONDS, LOOK_SECONDS, RETRY_SECONDS, Dispatcher, job
from gamenight_workers.jobs import worker_service
from gamenight_workers.post import Spell
from gamenight_workers.runner import Runner

# How many webhooks a worker sends to at once.
THREADS = 100
# Each thread's event loop has three.
MOST_SOCKETS = THREADS * (TABLES_AT_ONCE + 3)

log = structlog.get_logger()
disabled = Counter(
    "gamenight_webhooks_disabled", "Webhooks given up on: a 410, or a day's failing."
)
_threads = ThreadPoolExecutor(THREADS, "webhook")
_running: set[Future[None]] = set()
_shares, _sharing = Shares(THREADS), Lock()


def deliver(name: str) -> None:
    """The RQ job. Its name and argument are stored, so another release may run it."""
    service, began = worker_service.get(), time.thread_time()
    # After either, the lease runs out, and it is dispatched again.
    with suppress(Unavailable, NotFound):
        if not (stored := deliveries.take_up(service, name)):
            return
        party, now = stored.webhook.party, time.monotonic()
        with _sharing:
            wait = None if _shares.take(party, now) else _shares.join_line(party, now)
        if wait is not None:
            deliveries.put_off(service, {name: wait})
            return
        try:
            _send(service, stored)
        finally:
            with _sharing:
                _shares.give_back(party, time.monotonic(), time.thread_time() - began)


def _send(service: Service, stored: StoredWebhook) -> None:
    spell = Spell(stored.webhook, service.settings.webhook_networks)
    after = deliveries.record(service, stored, spell.send(deliveries.lanes(service, stored)))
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
        for source in (keys.waiting, keys.held):
            if room > 0:
                lease = self.store.lease(source, room, lease_ms, into=keys.held)
                waits = _past_their_share(lease.due)
                self.enqueue([job(deliver, name) for name in lease.due if name not in waits])
                deliveries.put_off(worker_service.get(), waits)
                room -= len(lease.due) - len(waits)
                pause = min([pause, lease.seconds_to_next, *waits.values()])
        return pause


def _past_their_share(names: list[str]) -> dict[str, float]:
    """And how long each waits. Any worker may get a job, so this only spares the queue."""
    parties = {name: worker_service.get().webhooks.party(name) for name in names}
    now = time.monotonic()
    with _sharing:
        _shares.forget_the_idle(now)
        taken = {name for name in names if _shares.take(parties[name], now)}
        for name in taken:
            _shares.give_back(parties[name], now)
        return {name: _shares.join_line(parties[name], now) for name in names if name not in taken}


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
