"""A worker process: one thread dispatches deadlines, and the main one runs the jobs."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from socket import socket
from threading import Event, Timer

from gamenight.service.service import Service
from gamenight.settings import Settings
from gamenight.store.connection import connect
from gamenight_workers import health, jobs
from gamenight_workers.dispatcher import Dispatcher, timer_queue
from gamenight_workers.runner import run_jobs

STOP_SECONDS = 6


def run(settings: Settings, probe: socket | None = None) -> None:
    """Work until SIGTERM or Ctrl-C."""
    stop = _stop_on_signals()
    service = Service(settings)
    jobs.worker_service.set(service)
    dispatcher = Dispatcher(service.store, timer_queue(connect(settings)))
    runner = health.Pulse("job runner")
    if probe:
        health.serve_in_background(health.probe([dispatcher.pulse, runner]), probe)
    with ThreadPoolExecutor(1, "dispatcher") as thread:
        dispatching = thread.submit(dispatcher.run, stop)
        # Half a worker would look well and settle nothing: if either loop ends, both do.
        dispatching.add_done_callback(lambda _: stop.set())
        try:
            # RQ changes its pool's time limits, so it has a pool of its own.
            run_jobs(connect(settings), runner, stop)
        finally:
            stop.set()
    dispatching.result()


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
