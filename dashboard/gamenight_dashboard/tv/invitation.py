"""How to join a table or a night. Through a watch id there is no code, and so none of this."""

from typing import NamedTuple

from dash import html

from gamenight_dashboard import qr
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.widgets.typography import Area, fitted
from gamenight_dashboard.words import Words


class WayIn(NamedTuple):
    code: str
    id: str
    origin: str


def to_table(table: ShownTable, origin: str) -> WayIn | None:
    code = None if table.view.locked else table.view.code
    return WayIn(code, table.id, origin) if code else None


def qr_code(way: WayIn, words: Words) -> html.Img:
    alt = words("tv.qr", address=qr.link(f"/play/{way.code}", way.origin))
    return qr.invitation_image(way.code, way.id, way.origin, alt)


def door(way: WayIn, words: Words) -> html.Section:
    """The large QR code, with the address and the code."""
    where = html.Span(qr.join_address(way.origin), className="loud")
    letters = html.Div(
        [html.Span(letter) for letter in way.code],
        className="letters",
        **marks.labelled(words("tv.code", code=" ".join(way.code))),
    )
    shown = [
        html.H2(words("tv.scan")),
        qr_code(way, words),
        fitted(words.rich("tv.or_visit", address=where), Area(29, 5.2, 2)),
        letters,
    ]
    return html.Section(shown, className="door card stack")


def shut(why: str) -> html.Section:
    """What stands in the door's place."""
    return html.Section([marks.icon("cup"), html.H2(why)], className="door card stack")


def side_door(way: WayIn, words: Words) -> html.Section:
    """A small QR code, with the address and the code, for those who arrive late."""
    where = words("tv.join_at", address=qr.join_address(way.origin))
    told = [fitted(where, Area(12, 6, 1.5)), html.Span(way.code, className="code")]
    shown = [qr_code(way, words), html.Div(told, className="stack")]
    return html.Section(shown, className="side-door card row")


def invite(way: WayIn, words: Words) -> html.Div:
    """The address and the code on one line."""
    where = words("tv.join_at", address=qr.join_address(way.origin))
    shown = [fitted(where, Area(22, 3.8, 1.5), "muted"), html.Span(way.code, className="code")]
    return html.Div(shown, className="invite row")
