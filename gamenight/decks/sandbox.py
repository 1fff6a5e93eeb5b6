"""Reading a stranger's file in a child process, where it can neither stall nor exhaust a server.

Under gevent, `subprocess` and `threading` are patched, so every wait here lets streams run.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import cache, partial
from typing import Any

import msgspec
from msgspec.structs import replace

from gamenight.decks import edits
from gamenight.decks.checks import CheckedDeck
from gamenight.decks.edits import CardEdit, EditedCards
from gamenight.decks.intake import check_size, read_deck
from gamenight.decks.refusal import InvalidDeck
from gamenight.decks.sandbox_child import Outcome
from gamenight.games.deck_format import DeckFormat
from gamenight.games.registry import DECK_FORMATS
from gamenight.store.errors import Unavailable

MAX_AT_ONCE = 2
MAX_CARDS_IN_PROCESS = 500
# The child bounds its own processor time. These only run out on a machine that is overloaded.
MAX_QUEUE_SECONDS = 15
MAX_READ_SECONDS = 30

# How long this thread has had a sandbox, in all.
seconds_used = ContextVar("seconds_used", default=0.0)

_COMMAND = (sys.executable, "-P", "-m", "gamenight.decks.sandbox_child")
_PAST_A_LIMIT = (-signal.SIGPROF, -signal.SIGABRT, -signal.SIGSEGV)


class SandboxUnavailable(Unavailable):
    """The file was not read, through no fault of its own. It is worth sending again."""


def read_upload(data: bytes, game_id: str) -> CheckedDeck[Any]:
    """As `read_deck`, within bounds of time and memory. May raise SandboxUnavailable."""
    check_size(data)
    fmt = DECK_FORMATS[game_id]
    outcome = _in_child(partial(read_deck, data, fmt), fmt)
    return CheckedDeck(outcome.cards, outcome.warnings)


def edit_cards(cards: Sequence[Any], edit: CardEdit, game_id: str) -> EditedCards[Any]:
    """As `edits.apply`, likewise. A small deck's rows take less time than starting a child."""
    fmt = DECK_FORMATS[game_id]
    if edit.file is None and len(cards) + len(edit.add) <= MAX_CARDS_IN_PROCESS:
        return edits.apply(cards, edit, fmt)
    outcome = _in_child(partial(edits.apply, cards, edit, fmt), fmt)
    return EditedCards(outcome.cards, outcome.warnings, outcome.added)


def _in_child(job: Callable[[], object], fmt: DeckFormat[Any]) -> Outcome:
    child = _run(pickle.dumps(job))
    if child.returncode in _PAST_A_LIMIT:
        raise InvalidDeck.because(
            "too_heavy",
            "This file takes too much time or memory to read. A workbook may have a stray cell "
            "far from the others: copy the cards to a new one, or save them as CSV.",
        )
    if child.returncode:
        failure = RuntimeError(f"Exit {child.returncode}: {child.stderr.decode(errors='replace')}")
        raise SandboxUnavailable("The deck reader stopped. Try again.") from failure
    outcome = msgspec.json.decode(child.stdout, type=Outcome)
    if outcome.errors:
        raise InvalidDeck(outcome.errors)
    return replace(outcome, cards=[msgspec.convert(card, fmt.card_type) for card in outcome.cards])


@cache
def _slots() -> threading.Semaphore:
    # Made on first use, which is after gevent's patching.
    return threading.Semaphore(MAX_AT_ONCE)


def _run(job: bytes) -> subprocess.CompletedProcess[bytes]:
    if not _slots().acquire(timeout=MAX_QUEUE_SECONDS):
        raise SandboxUnavailable("Too many decks are being read. Try again in a moment.")
    # Rust deadlocks if it runs out of memory while it prints a backtrace.
    environment = {**os.environ, "RUST_BACKTRACE": "0"}
    began = time.monotonic()
    try:
        return subprocess.run(
            _COMMAND, input=job, env=environment, capture_output=True, timeout=MAX_READ_SECONDS
        )
    except (subprocess.TimeoutExpired, OSError) as error:
        raise SandboxUnavailable("The server is too busy to read a deck. Try again.") from error
    finally:
        _slots().release()
        seconds_used.set(seconds_used.get() + time.monotonic() - began)
