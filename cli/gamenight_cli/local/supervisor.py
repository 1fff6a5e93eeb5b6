"""Starts an installation's processes, restarts those that die, and stops them in order."""

import signal
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import click

from gamenight_cli.local.tether import Tethered

TICK_SECONDS = 0.05
START_SECONDS = 120
STOP_SECONDS = 7.0
LAST_STOP_SECONDS = 2.0
# A child that dies younger than this waits twice as long each time, up to this again.
SETTLED_SECONDS = 10.0
FIRST_DELAY_SECONDS = 0.1


class Stopped(BaseException):
    """A signal asked us to stop."""


@dataclass
class Child:
    name: str
    launch: Callable[[], Tethered]
    # Why it died, for a child that does not print that itself.
    explain: Callable[[], str] = lambda: ""
    # Others need it in order to finish their work.
    stops_last: bool = False


class _Running:
    def __init__(self, child: Child) -> None:
        self.child = child
        self._delay = FIRST_DELAY_SECONDS
        self._launch()

    def _launch(self) -> None:
        self.tethered = self.child.launch()
        self._born = time.monotonic()
        self._restart_at: float | None = None

    def obituary(self) -> str:
        status = self.tethered.process.returncode
        if status < 0:
            return f"{self.child.name} was killed by signal {-status}."
        return f"{self.child.name} exited with status {status}. {self.child.explain()}".strip()

    def revive(self) -> None:
        now = time.monotonic()
        if self._restart_at is not None:
            if now >= self._restart_at:
                self._launch()
        elif not self.tethered.running:
            self.tethered.kill()
            settled = now - self._born > SETTLED_SECONDS
            self._delay = FIRST_DELAY_SECONDS if settled else min(2 * self._delay, SETTLED_SECONDS)
            self._restart_at = now + self._delay
            click.echo(f"{self.obituary()} Starting it again.", err=True)


class Supervisor:
    """Within its `with` block, Ctrl-C, SIGTERM and a closed terminal end the block cleanly."""

    def __init__(self) -> None:
        self._children: list[_Running] = []
        self._stopping = False

    def __enter__(self) -> Self:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._ask_to_stop)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
            signal.signal(signal.SIGHUP, self._ask_to_stop)
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> bool:
        self._stop([each for each in self._children if not each.child.stops_last], STOP_SECONDS)
        self._stop([each for each in self._children if each.child.stops_last], LAST_STOP_SECONDS)
        return isinstance(error, Stopped)

    def start(self, child: Child) -> None:
        self._children.append(_Running(child))

    def wait_until(self, ready: Callable[[], bool], what: str) -> None:
        """A child that dies this early would only die again, so that is an error."""
        give_up = time.monotonic() + START_SECONDS
        while not ready():
            for each in self._children:
                if not each.tethered.running:
                    raise click.ClickException(each.obituary())
            if time.monotonic() > give_up:
                raise click.ClickException(f"{what} did not answer in {START_SECONDS} seconds.")
            self._tick()

    def watch(self) -> None:
        while True:
            self._tick()
            for each in self._children:
                each.revive()

    def _tick(self) -> None:
        time.sleep(TICK_SECONDS)
        if self._stopping:
            raise Stopped

    def _ask_to_stop(self, *_: object) -> None:
        self._stopping = True

    def _stop(self, children: list[_Running], seconds: float) -> None:
        give_up = time.monotonic() + seconds
        for each in children:
            each.tethered.process.terminate()
        for each in children:
            each.tethered.wait(max(0, give_up - time.monotonic()))
