"""The room that a part of a night's TV has."""

from typing import NamedTuple


class Extent(NamedTuple):
    """In rem."""

    width: float
    height: float

    def cell(self, columns: int, rows: int, gap: float) -> "Extent":
        """One of a grid that fills it."""
        return Extent((self.width + gap) / columns - gap, (self.height + gap) / rows - gap)

    def less(self, width: float = 0, height: float = 0) -> "Extent":
        return Extent(self.width - width, self.height - height)


def grid(columns: int, rows: int) -> dict[str, int]:
    """The style of a `.cells`."""
    return {"--columns": columns, "--rows": rows}
