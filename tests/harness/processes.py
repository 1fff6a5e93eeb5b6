"""Real processes, with their output kept. None outlives the test run."""

import os
import re
import secrets
import signal
from contextlib import suppress
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import psutil

from gamenight_cli.local.tether import Tethered
from tests.harness.network import free_port
from tests.harness.programs import GAMENIGHT
from tests.harness.waiting import wait_for


def clean_environment():
    """This process's environment, without any settings of a real installation."""
    # With no bytecode kept, each process would take several times as long to start.
    dropped = ("REDIS_URL", "PYTHONDONTWRITEBYTECODE")
    return {
        name: value
        for name, value in os.environ.items()
        if name not in dropped and not name.startswith("GAMENIGHT_")
    }


def installation_in(redis_url, prefix=None):
    """The variables of an installation that has keys of its own, and no rate limits."""
    return {
        "REDIS_URL": redis_url,
        "GAMENIGHT_KEY_PREFIX": prefix or f"test-{secrets.token_hex(4)}",
        "GAMENIGHT_RATE_LIMITS": "off",
    }


class Process:
    """Can be started again after it has stopped, with the same command and the same log."""

    def __init__(self, command, log_path, env=None, cwd=None):
        self.command = [str(word) for word in command]
        self.log_path = log_path
        self.env = clean_environment() | (env or {})
        self.cwd = cwd
        self._tethered = None

    def start(self):
        self.kill()
        with self.log_path.open("a") as log:
            self._tethered = Tethered(
                self.command, env=self.env, cwd=self.cwd, stdout=log, stderr=log
            )
        return self

    @property
    def pid(self):
        return self._tethered.process.pid

    @property
    def running(self):
        return self._tethered.running

    @property
    def log(self):
        return self.log_path.read_text(errors="replace")

    def descendants(self):
        return psutil.Process(self.pid).children(recursive=True)

    def signal(self, number):
        self._tethered.process.send_signal(number)

    def freeze(self):
        self.signal(signal.SIGSTOP)

    def thaw(self):
        self.signal(signal.SIGCONT)

    def wait(self, seconds=60):
        """Wait for it to exit by itself, and return its status."""
        wait_for(lambda: not self.running, lambda: f"an exit:\n{self.log}", seconds)
        return self._tethered.process.returncode

    def stop(self, seconds=10):
        """Send SIGTERM, and fail unless it exits in time. Returns its status."""
        self.signal(signal.SIGTERM)
        return self.wait(seconds)

    def kill(self):
        """SIGKILL it, with the rest of its process group."""
        if self._tethered:
            self._tethered.kill()

    def wait_until(self, condition, what):
        """As `wait_for`, but fails at once, with the log, if the process exits."""

        def check():
            was_running = self.running
            value = condition()
            assert value or was_running, f"{self.command} exited before {what}:\n{self.log}"
            return value

        return wait_for(check, lambda: f"{what}:\n{self.log}")

    def wait_for_log(self, pattern):
        return self.wait_until(lambda: re.search(pattern, self.log), f"it said {pattern!r}")


class Server(Process):
    """A process that answers HTTP on `port`."""

    def __init__(self, command, log_path, port, env=None, cwd=None):
        super().__init__(command, log_path, env, cwd)
        self.port = port
        self.url = f"http://127.0.0.1:{port}"

    def status(self, path):
        """The status of a GET, or None if nothing answered."""
        with suppress(OSError, HTTPException):
            try:
                with build_opener(ProxyHandler({})).open(self.url + path, timeout=5) as reply:
                    return reply.status
            except HTTPError as error:
                return error.code
        return None

    def ready(self, path="/readyz"):
        self.wait_until(lambda: self.status(path) == 200, f"{path} answered 200")
        return self


class Launcher:
    """Starts processes, and kills them all when closed."""

    def __init__(self, folder, env=None):
        self.folder = folder
        self.env = env or {}
        self.started = []

    def path(self, name):
        """A new path in the launcher's folder."""
        return self.folder / f"{len(self.started)}-{name}"

    def adopt(self, process):
        self.started.append(process)
        return process.start()

    def run(self, *command, env=None, cwd=None):
        """Any program, with only the settings given."""
        return self.adopt(Process(command, self.path("process.log"), env, cwd))

    def role(self, name, *flags, env=None, wait=True):
        """`gamenight NAME` on a free port. A variable given as "" is unset."""
        port = free_port()
        command = [*GAMENIGHT, name, "--port", port, *flags]
        env = self.env | (env or {})
        server = self.adopt(Server(command, self.path(f"{name}.log"), port, env))
        return server.ready() if wait else server

    def close(self):
        for process in reversed(self.started):
            process.kill()
            # pytest shows this only for a test that failed.
            print(f"--- {' '.join(process.command)}\n{process.log[-6000:]}")
