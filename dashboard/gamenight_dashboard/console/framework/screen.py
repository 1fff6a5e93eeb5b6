"""What a screen puts in each region of the page."""

from collections.abc import Sequence
from dataclasses import dataclass

from gamenight_dashboard.console.framework.lookups import Lookup
from gamenight_dashboard.console.framework.widgets import Node, present


@dataclass(frozen=True)
class Screen:
    """A region is redrawn only when it changes, so `entry` holds the fields and nothing live.

    `unshown` has the dotted paths of the view's parts that it does not depend on. A view that
    differs only in those sets off no callback.
    """

    name: str
    head: Sequence[Node] = ()
    stage: Sequence[Node] = ()
    entry: Sequence[Node] = ()
    side: Sequence[Node] = ()
    foot: Sequence[Node] = ()
    lookup: Lookup | None = None
    announcement: Node = ""
    unshown: Sequence[str] = ()

    @property
    def columns(self) -> str:
        """The classes that lay the page out. The oldest browsers have no `:has()`."""
        filled = {"staged": present(self.stage), "sided": present([*self.entry, *self.side])}
        return " ".join(["columns", f"of-{self.name}", *(name for name in filled if filled[name])])
