"""The disk under the servers, whose syncs set a floor under every commit."""

import os
import tempfile
import time
from collections.abc import Sequence

from bench.figures import Figure, percentile

# Not /tmp, which may be in memory, where a sync costs nothing.
FOLDER = "/var/tmp"
SYNCS, PAUSE_SECONDS = 200, 0.002
# About what a move adds to Redis's file.
WRITE = bytes(8192)

_sync = getattr(os, "fdatasync", os.fsync)


def sample() -> list[float]:
    """The milliseconds of each append with its sync."""
    times = []
    with tempfile.TemporaryFile(dir=FOLDER, buffering=0) as file:
        for _ in range(SYNCS):
            time.sleep(PAUSE_SECONDS)
            began = time.perf_counter()
            file.write(WRITE)
            _sync(file.fileno())
            times.append((time.perf_counter() - began) * 1000)
    return times


def figures(row: str, samples: Sequence[Sequence[float]]) -> list[Figure]:
    p50, p99 = ([percentile(times, percent) for times in samples] for percent in (50, 99))
    return [Figure(f"The disk's sync, beside `{row}`, p50", "ms", p50), Figure("… p99", "ms", p99)]
