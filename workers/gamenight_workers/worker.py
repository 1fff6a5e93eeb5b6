"""A worker process: its main thread runs the timers' jobs, and each other loop has a thread."""

import contextvars
import os
import signal
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from socket import socket
from threading import Event, Thread, Timer

from gamenight.service.service import Service
from gamenight.settings import Settings
from gamenight.store.connection import connect
from gamenight_workers import expiry, health, jobs
from gamenight_workers.dispatcher import TimerDispatcher, timer_queue
from gamenight_workers.health import Pulse
from gamenight_workers.runner import Runner, run_jobs

STOP_SECONDS = 6

Loops = dict[Pulse, Callable[[Event], None]]


def run(settings: Settings, probe: socket | None = None) -> None:
    """Work until SIGTERM or Ctrl-C."""
    stop = _stop_on_signals()
    service = Service(settings)
    jobs.worker_service.set(service)
    dispatcher = TimerDispatcher(service.store, timer_queue(connect(settings)))
    loops: Loops = {dispatcher.pulse: dispatcher.run}
    if settings.webhook_networks:
        loops |= _webhook_loops(service)
    runner = Pulse("job runner")
    if probe:
        health.serve_in_background(health.probe([*loops, runner]), probe)
    Thread(target=expiry.run, args=(service, stop), name="expiry", daemon=True).start()
    with ThreadPoolExecutor(len(loops), "loop") as threads:
        running = [threads.submit(contextvars.copy_context().run, f, stop) for f in loops.values()]
        # Half a worker would look well and settle nothing: if any loop ends, all do.
        for loop in running:
            loop.add_done_callback(lambda _: stop.set())
        try:
            # RQ changes its pool's time limits, so it has a pool of its own.
            run_jobs(Runner, timer_queue(connect(settings)), runner, stop)
        finally:
            stop.set()
    for loop in running:
        loop.result()


def _webhook_loops(service: Service) -> Loops:
    """The HTTP client is loaded only where webhooks are on."""
    from gamenight_workers.webhooks import WebhookDispatcher, WebhookRunner, webhook_queue

    dispatcher = WebhookDispatcher(service.store, webhook_queue(connect(service.settings)))
    runner, queue = Pulse("webhook runner"), webhook_queue(connect(service.settings))
    return {
        dispatcher.pulse: dispatcher.run,
        runner: partial(run_jobs, WebhookRunner, queue, runner),
    }


def _stop_on_signals() -> Event:
    stop = Event()

    def ask_to_stop(*_: object) -> None:
        # The event is set from a thread, as this one may have been interrupted holding its lock.
        # A job that is cut short loses nothing: its sessions are dispatched again.
        for timer in (Timer(0, stop.set), Timer(STOP_SECONDS, os._exit, (0,))):
            timer.daemon = True
            timer.start()

    signal.signal(signal.SIGTERM, ask_to_stop)
    signal.signal(signal.SIGINT, ask_to_stop)
    return stop
