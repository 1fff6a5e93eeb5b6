"""How the benchmark counts processor time."""

import subprocess
import sys

import psutil
import pytest

from bench import cpu
from bench.load.rounds import Stretch, cpu_ms
from bench.load.strategy import MOVES_A_ROUND

SPIN = "import time\nwhile time.process_time() < 0.1: pass"
TELL = "import time; print(time.process_time(), flush=True); input()"


def used_by(script):
    """What the benchmark counts, and what the process itself says that it has used."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-S", "-c", f"{script}\n{TELL}"], **pipes) as child:
        told = float(child.stdout.readline())
        counted = cpu.seconds(psutil.Process(child.pid))
        child.communicate(b"\n")
    return counted, told


def test_a_process_s_time_is_not_rounded_down_to_a_tick():
    for _ in range(3):
        counted, told = used_by("")
        assert counted >= told


def test_a_child_that_has_ended_is_counted():
    counted, told = used_by(f"import subprocess; subprocess.run({[sys.executable, '-c', SPIN]})")
    assert counted - told > 0.07


def test_what_an_idle_server_uses_is_taken_out_of_a_move_however_long_its_round_took():
    rests = [Stretch(2, {"api": 0.01, "redis": 1}), Stretch(2, {"api": 0.03, "redis": 1})]
    moves = MOVES_A_ROUND * 0.005
    rounds = [Stretch(seconds, {"api": moves + seconds / 100, "redis": 9}) for seconds in (5, 20)]
    assert cpu_ms(rounds, rests, "api") == pytest.approx([5, 5])
