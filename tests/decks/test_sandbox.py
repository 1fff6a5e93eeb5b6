"""An upload is read in a child process, within bounds."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from gamenight.decks import sandbox
from gamenight.decks.refusal import InvalidDeck
from gamenight.decks.sandbox import SandboxUnavailable, read_upload
from tests.decks.oversized import READABLE, REFUSED
from tests.decks.saving import RIDDLES, SENTENCES, as_csv, as_xlsx, each, errors_of, read
from tests.harness.waiting import wait_for

# A child's peak starts at its parent's size, so a small process stands between it and pytest.
MEASURED = """
import pathlib, resource, subprocess, sys
code = subprocess.call(sys.argv[2:])
pathlib.Path(sys.argv[1]).write_text(str(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss))
if code < 0:
    import signal
    signal.raise_signal(-code)
sys.exit(code)
"""


@pytest.fixture
def within_200_mb(monkeypatch, tmp_path):
    peak = tmp_path / "peak"
    command = (sys.executable, "-S", "-c", MEASURED, peak, *sandbox._COMMAND)
    monkeypatch.setattr(sandbox, "_COMMAND", command)
    monkeypatch.setenv("RUST_BACKTRACE", "1")
    monkeypatch.chdir(tmp_path)
    yield
    assert int(peak.read_text()) * (1 if sys.platform == "darwin" else 1024) < 200e6


def child_runs(monkeypatch, code):
    monkeypatch.setattr(sandbox, "_COMMAND", (sys.executable, "-c", code))


def test_the_child_gives_the_same_cards_warnings_and_errors():
    data = as_xlsx([*SENTENCES, SENTENCES[1]])
    assert read_upload(data, "affinity") == read(data, "affinity")
    with pytest.raises(InvalidDeck) as refusal:
        read_upload(data, "aficionado")
    assert refusal.value.errors == errors_of(data)


@each(READABLE, "make")
def test_a_deck_amid_emptiness_is_read(make, within_200_mb):
    assert read_upload(make(), "aficionado") == read(as_csv(RIDDLES))


@each(REFUSED, ("make", "cause"))
def test_a_file_that_asks_too_much_is_refused(make, cause, within_200_mb):
    with pytest.raises(InvalidDeck, match=cause):
        read_upload(make(), "aficionado")


def test_a_reading_that_never_ends_is_stopped(monkeypatch):
    child_runs(
        monkeypatch,
        "from gamenight.decks import intake, sandbox_child as child\n"
        "intake.read_deck = lambda *_: all(iter(lambda: 1, 0))\n"
        "child._main()",
    )
    with pytest.raises(InvalidDeck, match="too much time"):
        read_upload(b"x", "affinity")


@pytest.mark.parametrize("code", ["import time; time.sleep(60)", "raise SystemExit(1)"])
def test_a_child_that_hangs_or_fails_is_not_blamed_on_the_file(monkeypatch, code):
    child_runs(monkeypatch, code)
    monkeypatch.setattr(sandbox, "MAX_READ_SECONDS", 0.5)
    with pytest.raises(SandboxUnavailable):
        read_upload(b"x", "affinity")


def test_only_two_files_are_read_at_once(monkeypatch, tmp_path):
    child_runs(
        monkeypatch,
        "import os, pathlib, time\n"
        f"(mine := pathlib.Path({str(tmp_path)!r}, str(os.getpid()))).touch()\n"
        "while mine.exists(): time.sleep(0.02)\n"
        'print("{}")',
    )
    monkeypatch.setattr(sandbox, "MAX_QUEUE_SECONDS", 0.1)
    with ThreadPoolExecutor() as pool:
        readings = [pool.submit(read_upload, b"x", "affinity") for _ in range(2)]
        wait_for(lambda: len(list(tmp_path.iterdir())) == 2, lambda: "two children")
        with pytest.raises(SandboxUnavailable, match="Too many"):
            read_upload(b"x", "affinity")
        for running in tmp_path.iterdir():
            running.unlink()
    assert [reading.result().cards for reading in readings] == [[], []]
