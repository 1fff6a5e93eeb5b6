"""Child processes that cannot outlive this one, however it ends."""

import os
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

# Leads the child's process group, and kills it when our end of its input closes.
GUARD = ("/bin/sh", "-c", "trap '' HUP INT TERM; read _; kill -s KILL 0")


class Tethered:
    """A child in a process group of its own, so Ctrl-C reaches only the process that owns it."""

    def __init__(self, command: Sequence[str], **popen: Any) -> None:
        self._guard = subprocess.Popen(GUARD, stdin=subprocess.PIPE, process_group=0)
        try:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, process_group=self._guard.pid, **popen
            )
        except OSError:
            self._guard.communicate()
            raise

    @property
    def running(self) -> bool:
        return self.process.poll() is None

    def stop(self, seconds: float) -> None:
        """Ask the child to stop, and kill whatever is left of it after `seconds`."""
        self.process.terminate()
        self.wait(seconds)

    def wait(self, seconds: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(seconds)
        self.kill()

    def kill(self) -> None:
        """Kill the child and everything that it started."""
        # Until the guard is reaped, nothing else can be given its group's number.
        if self._guard.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._guard.pid, signal.SIGKILL)
            self._guard.communicate()
        self.process.wait()
