"""A score beside the bar that it must reach."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """Every row that is not a miss is right."""

    label: str
    total: int
    misses: Sequence[str]
    bar_percent: int

    @property
    def right(self) -> int:
        return self.total - len(self.misses)

    @property
    def met(self) -> bool:
        return self.right * 100 >= self.bar_percent * self.total

    def __str__(self) -> str:
        return (
            f"{self.label}: {self.right}/{self.total} = {self.right / self.total:.1%} "
            f"(bar {self.bar_percent}%: {'met' if self.met else 'MISSED'})"
        )


def shown(answer: str) -> str:
    return answer or "(no answer)"
