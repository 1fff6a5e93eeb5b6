"""The child that `sandbox` starts. It does one job, and dies by a signal if past a limit."""

import contextlib
import os
import pickle
import resource
import signal
import sys
import time
from typing import Any

import msgspec

from gamenight.decks.refusal import InvalidDeck
from gamenight.games.deck_format import Note

MAX_CPU_SECONDS = 1.5
# The largest deck takes about three times as long as starting up, so a slow machine gets longer.
MAX_START_UPS = 5
MAX_MEMORY_BYTES = 160 * 1024 * 1024


class Outcome(msgspec.Struct, frozen=True):
    """What the child prints."""

    cards: list[Any] = []
    warnings: list[Note] = []
    added: list[str | None] = []
    errors: list[Note] = []


def _main() -> None:
    job = pickle.load(sys.stdin.buffer)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with contextlib.suppress(ValueError):  # macOS has no limit on data.
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    signal.setitimer(signal.ITIMER_PROF, max(MAX_CPU_SECONDS, MAX_START_UPS * time.process_time()))
    try:
        outcome = Outcome(**msgspec.structs.asdict(job()))
    except InvalidDeck as refusal:
        outcome = Outcome(errors=refusal.errors)
    except MemoryError:
        os.abort()  # As the workbook library does.
    signal.setitimer(signal.ITIMER_PROF, 0)
    sys.stdout.buffer.write(msgspec.json.encode(outcome))


if __name__ == "__main__":
    _main()
