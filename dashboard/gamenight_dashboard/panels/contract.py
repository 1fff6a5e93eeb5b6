"""What a game gives the TV and the recap."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from dash.development.base_component import Component

from gamenight_dashboard.bridge import Json
from gamenight_dashboard.panels.table import Table
from gamenight_dashboard.recap.charts import Charts


@dataclass(frozen=True)
class Scene:
    """`blocks` fill the grid of the CSS class `layout`. Each is repainted only when it changes.

    `says` is read to a screen reader, and `tune` is one of those in `sound.js`.
    """

    layout: str
    blocks: Sequence[Component]
    says: str
    tune: str | None = None
    style: Json | None = None


class Panels(Protocol):
    """A game's module of panels. None is called before the game has a board."""

    def scene(self, table: Table) -> Scene:
        """The whole screen under the header, while the game is played."""

    def glance(self, table: Table, size: float) -> Sequence[Component]:
        """Up to three lines for a night's TV, in type of `size` rem."""

    def headline(self, table: Table) -> Sequence[object]:
        """What is happening, as Dash children."""

    def score(self, table: Table) -> Sequence[object]:
        """How the game stands, in a few words, as Dash children."""

    def recap(self, reply: Json, charts: Charts) -> Sequence[Component]:
        """Charts, and at most one list of quotations."""
