"""What a game gives the TV."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from gamenight_dashboard import html
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.html import Element
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.tv.paging import Leaf
from gamenight_dashboard.widgets.clock import clock
from gamenight_dashboard.widgets.typography import Area, fitted, listed

MOST_NAMES = 12  # A full table.


@dataclass(frozen=True)
class Scene:
    """`blocks` fill the grid of the CSS class `layout`. Each is repainted only when it changes.

    `says` is read to a screen reader, and `tune` is one of those in `sound.js`.
    `pages` are by the slot that shows them in turn. `narration` is this turn's lines so far, for
    `narrator.js`. Of the room, it shows the audience's size, which of the `awaited` are away, and
    how the crowd answered the turn that is `revealed`: no other change to the room is painted.
    """

    layout: str
    blocks: Sequence[Element]
    says: str
    tune: str | None = None
    style: Json | None = None
    pages: Mapping[str, Sequence[Leaf]] = field(default_factory=dict)
    narration: Sequence[str] = ()
    awaited: Sequence[str] = ()
    revealed: int | None = None


class TvPanel:
    """The defaults show only what every game has. Only the lobby's lines need no board."""

    together = False  # The players are one side, so the outcome says more than the winners do.

    def scene(self, table: ShownTable) -> Scene:
        """The whole screen under the header, while the game is played."""
        says = table.words("tv.unknown_game")
        names = listed([player.name for player in table.present], " · ")
        shown = [
            fitted(says, Area(80, 10, 4.5), "loud", html.H2),
            fitted(names, Area(80, 14, 3)),
            clock(table.view.deadline),
        ]
        return Scene("plain", [html.Div(shown, className="stack")], says)

    def how_to_play(self, table: ShownTable) -> list[str]:
        """The lobby's three lines."""
        return [table.words(f"tv.{table.view.game}.how.{n}") for n in (1, 2, 3)]

    def score(self, table: ShownTable) -> Sequence[object]:
        """How the game stands, in a few words, as Dash children."""
        return [table.words("tv.players", count=len(table.present))]
