"""The processor time that a process has used."""

import ctypes
import sys
import time

import psutil

_LIBC = ctypes.CDLL(None)


def seconds(process: psutil.Process) -> float:
    """With its children that have ended: Redis forks to rewrite its file."""
    user, system, *ended = process.cpu_times()[:4]
    # Linux gives those in ticks of 10 ms, but has a clock of each process in nanoseconds.
    own = _by_its_clock(process.pid) if sys.platform == "linux" else user + system
    return own + sum(ended)


def _by_its_clock(pid: int) -> float:
    clock = ctypes.c_int()
    if _LIBC.clock_getcpuclockid(pid, ctypes.byref(clock)):
        raise psutil.NoSuchProcess(pid)
    try:
        return time.clock_gettime(clock.value)
    except OSError:
        raise psutil.NoSuchProcess(pid) from None
