"""The standings and the league, in a column of the TV."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from gamenight.nights.views import Overview, Standing
from gamenight_dashboard import html
from gamenight_dashboard.html import Element
from gamenight_dashboard.tv import paging
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.widgets.typography import one_line
from gamenight_dashboard.widgets.winners import leads
from gamenight_dashboard.words import Words

ROW, AROUND, NAME, TYPE = 2.5, 6.6, 11.6, 1.7  # In rem, as night.css has them.


def standings(rows: Sequence[Standing], height: float, words: Words) -> list[paging.Leaf]:
    return _pages("standings", rows, height, words)


def league(night: Overview, height: float, words: Words) -> list[paging.Leaf]:
    return _pages("league", night.league, height, words) if night.league else []


def in_turn(night: Overview, height: float, words: Words) -> list[paging.Leaf]:
    """A page of each, since one would wait for minutes behind the whole of the other."""
    totals = league(night, height, words)
    tonight = standings(night.standings, height, words) if night.standings or not totals else []
    return [leaf for pair in zip_longest(tonight, totals) for leaf in pair if leaf]


def _pages(kind: str, rows: Sequence[Standing], height: float, words: Words) -> list[paging.Leaf]:
    chunks = paging.chunks(rows, int((height - AROUND - paging.FOOTER) / ROW))
    return paging.numbered([partial(_ranking, kind, chunk, words) for chunk in chunks], words)


def _ranking(kind: str, rows: Sequence[Standing], words: Words) -> Element:
    emblem = marks.icon("cup" if kind == "standings" else "flag")
    title = html.H2([emblem, words(f"tv.night.{kind}")], className="row loud")
    heads = [html.Th(words(f"tv.night.{head}")) for head in ("rank", "guest", "wins", "points")]
    table = html.Table([html.Thead(html.Tr(heads)), html.Tbody([_row(row) for row in rows])])
    nothing = html.P(words("tv.night.no_standings"), className="muted")
    return html.Section([title, table if rows else nothing], className=f"ranking {kind} card")


def _row(guest: Standing) -> Element:
    name = html.Th(one_line(guest.label, NAME, TYPE), scope="row")
    cells = [html.Td(guest.rank), name, html.Td(guest.wins), html.Td(guest.points)]
    return html.Tr(cells, className="first" if leads(guest) else "")
