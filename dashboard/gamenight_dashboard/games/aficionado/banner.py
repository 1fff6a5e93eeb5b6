"""The banner that says what is happening."""

from collections.abc import Sequence
from typing import NamedTuple

from gamenight.games.aficionado.credit import typist
from gamenight.games.aficionado.views import Settled
from gamenight_dashboard import html
from gamenight_dashboard.html import Element
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.widgets.typography import Area, fitted, plain


class Banner(NamedTuple):
    """`mood` is the banner's CSS class."""

    title: Sequence[object]
    detail: Sequence[object] = ()
    mood: str = "calm"
    tune: str | None = None

    @property
    def spoken(self) -> str:
        return f"{plain(self.title)} {plain(self.detail)}".strip()


def draw(banner: Banner, turn: int, *, untimed: bool = False) -> Element:
    """An `untimed` banner takes the clock's room too."""
    lines = [fitted(banner.title, Area(43, 5.4, 4.2), "loud", html.H2)]
    if banner.detail:
        lines.append(fitted(banner.detail, Area(43, 3, 1.8), "muted"))
    classes = f"call stack {banner.mood}{' untimed' if untimed else ''}"
    # A new id is a new element, whose animation plays from its start.
    return html.Div(lines, id=f"call-{turn}-{banner.tune}", className=classes)


def settled(table: ShownTable, last: Settled) -> Banner:
    words, winner = table.words, last.winner
    if not winner:
        return Banner([words("tv.aficionado.not_found")], tune="wrong")
    title = words.rich("tv.aficionado.found", name=table.label(winner.team or winner.player))
    typed_by = typist(last) if winner.team else None
    detail = words.rich("tv.aficionado.typed_by", name=table.label(typed_by)) if typed_by else ()
    return Banner(title, detail, "urgent found confetti", "right")
