"""What one callback may spend on drawing.

A small body can ask for much, since an id of two letters stands for a name each time that it is
drawn. So whatever measures, words or repeats a text says so here.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from time import monotonic, thread_time

# The recap of a full night takes a third of this.
MOST_LETTERS = 5_000_000
# Handling any text costs about as much as this many more letters.
LETTERS_A_TEXT = 40
# For the work that no letter counts.
MOST_SECONDS = 3


class TooCostly(Exception):
    """Its text names the limit."""


@dataclass
class _Allowance:
    letters: int
    # The thread's own clock is the fair one, but is dearer to read.
    earliest_end: float
    thread_end: float


_allowance: ContextVar[_Allowance | None] = ContextVar("allowance", default=None)


@contextmanager
def bounded() -> Iterator[None]:
    ends = monotonic() + MOST_SECONDS, thread_time() + MOST_SECONDS
    before = _allowance.set(_Allowance(MOST_LETTERS, *ends))
    try:
        yield
    finally:
        _allowance.reset(before)


def spend(letters: int = 0) -> None:
    if (left := _allowance.get()) is None:
        return
    left.letters -= letters + LETTERS_A_TEXT
    if left.letters < 0:
        raise TooCostly(f"A callback may lay out {MOST_LETTERS:,} letters at most.")
    if monotonic() > left.earliest_end and thread_time() > left.thread_end:
        raise TooCostly(f"A callback may draw for {MOST_SECONDS} seconds at most.")
