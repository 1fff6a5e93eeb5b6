"""What is measured, and how it stands against its target."""

import math
from collections.abc import Sequence
from statistics import median

from msgspec import Struct


class Target(Struct, frozen=True):
    """Upper bounds. With `relative`, they are multiples of the figure's baseline."""

    must: float | None = None
    aim: float | None = None
    relative: bool = False
    # Every run has to meet the bound, and not only the median.
    always: bool = False


class Figure(Struct, frozen=True):
    """One value a run. A baseline's runs were made in turn with ours, and pair off with them."""

    name: str
    unit: str
    runs: Sequence[float]
    baseline: Sequence[float] = ()
    target: Target = Target()

    @property
    def ratios(self) -> list[float]:
        if not self.baseline:
            return []
        pairs = zip(self.runs, self.baseline, strict=True)
        return [ours / theirs if theirs > 0 else math.inf for ours, theirs in pairs]

    @property
    def judged(self) -> float:
        values = self.ratios if self.target.relative else self.runs
        return max(values) if self.target.always else median(values)

    @property
    def missed(self) -> bool:
        return self.target.must is not None and self.judged > self.target.must

    @property
    def verdict(self) -> str:
        if self.target.must is None:
            return ""
        if self.missed:
            return "MISSED"
        return (
            "aim met" if self.target.aim is not None and self.judged <= self.target.aim else "met"
        )


def percentile(samples: Sequence[float], percent: int) -> float:
    """By nearest rank, so it is always a value that was seen."""
    return sorted(samples)[max(1, math.ceil(len(samples) * percent / 100)) - 1]
