"""The benchmark's arithmetic and its report. Nothing here is timed."""

import json
import math

import pytest

from bench import report
from bench.figures import Figure, Target, percentile

THRICE = Target(3, 1, relative=True)


@pytest.mark.parametrize(
    ("count", "percent", "rank"),
    [(100, 99, 99), (101, 99, 100), (10, 95, 10), (4, 50, 2), (1, 0, 1)],
)
def test_a_percentile_is_a_sample_with_that_share_at_or_below_it(count, percent, rank):
    assert percentile(range(count, 0, -1), percent) == rank


def test_runs_made_in_turn_are_compared_pair_by_pair():
    figure = Figure("CPU", "ms", [2, 20, 8], [1, 10, 1], THRICE)
    assert (figure.ratios, figure.judged) == ([2, 2, 8], 2)


@pytest.mark.parametrize(
    ("runs", "target", "verdict"),
    [
        ([30], Target(100, 30), "aim met"),
        ([100], Target(100, 30), "met"),
        ([20, 101, 102], Target(100, 30), "MISSED"),
        ([0, 0, 1], Target(0, 0, always=True), "MISSED"),
        ([500], Target(), ""),
    ],
)
def test_a_verdict_goes_by_the_median_unless_every_run_must_pass(runs, target, verdict):
    assert Figure("Lateness", "ms", runs, target=target).verdict == verdict


def test_a_baseline_of_nothing_cannot_pass():
    figure = Figure("CPU", "ms", [1], [0], THRICE)
    assert (figure.judged, figure.missed) == (math.inf, True)


def test_the_table_gives_the_median_and_the_spread_and_the_json_every_run():
    figures = [Figure("CPU", "ms", [1.234, 4, 1500], [1, 1, 1], THRICE)]
    cells = [cell.strip() for cell in report.table(figures).splitlines()[2].split("|")[1:-1]]
    spread = "(1.23 to 1,500)"
    assert cells == ["CPU", f"4 ms {spread}", "1 ms", f"4× {spread}", "3×", "1×", "MISSED"]
    (written,) = json.loads(report.as_json(figures, quick=False))["figures"]
    assert (written["runs"], written["verdict"]) == ([1.234, 4, 1500], "MISSED")
