"""The standings of a night, and of its league."""

from collections.abc import Sequence

from gamenight.nights.views import Standing
from gamenight_dashboard import html
from gamenight_dashboard.console.framework.paging import page_of
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, card, grid

PAGE = 10
COUNTS = ("games", "wins", "points")


def ranking(console: Console, name: str, standings: Sequence[Standing] | None) -> Node:
    """`name` is `standings` or `league`."""
    if not standings:
        return None
    words = console.words
    shown, pager = page_of(console, name, standings, PAGE)
    titles = (words(f"console.night.{title}") for title in ("rank", "guest", *COUNTS))
    rows = [
        html.Tr(
            [
                html.Td(guest.rank),
                html.Th(html.Bdi(guest.label), scope="row"),
                *(html.Td(getattr(guest, count)) for count in COUNTS),
            ]
        )
        for guest in shown
    ]
    table = grid(titles, rows, f"ranking {name}")
    return card(words(f"console.night.{name}"), pager, table, kind=f"of-{name}")
