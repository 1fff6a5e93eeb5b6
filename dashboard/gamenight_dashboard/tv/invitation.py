"""How to join a table, its audience or a night. `assets/code.css` can hide every way in."""

from typing import Literal, NamedTuple

from gamenight_dashboard import html, qr
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.html import Element
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.widgets.typography import Area, fitted
from gamenight_dashboard.words import Words


class WayIn(NamedTuple):
    code: str
    id: str
    origin: str
    no_seat: Literal["full", "locked"] | None = None  # Why it leads only to the audience.


def to_table(table: ShownTable, origin: str) -> WayIn | None:
    """A watch id has no code, and a printed box has nothing for an audience to answer."""
    view = table.view
    if not view.code or (view.locked and not table.deals_cards):
        return None
    way = WayIn(view.code, table.id, origin)
    if view.locked:
        return way._replace(no_seat="locked")
    full = table.deals_cards and len(table.present) >= view.max_players
    return way._replace(no_seat="full") if full else way


def is_for_watchers(table: ShownTable) -> bool:
    return table.deals_cards and not table.view.code


def qr_code(way: WayIn, words: Words) -> Element:
    alt = words("tv.qr", address=qr.link(f"/play/{way.code}", way.origin))
    return qr.invitation_image(way.code, way.id, way.origin, alt)


def door(way: WayIn, words: Words) -> Element:
    """The large QR code, with the address and the code."""
    where = html.Span(qr.join_address(way.origin), className="loud")
    letters = html.Div(
        [html.Span(letter) for letter in way.code],
        className="letters",
        **marks.labelled(words("tv.code", code=" ".join(way.code))),
    )
    title = html.H2(words("tv.scan"))
    if way.no_seat:
        why = html.Small(words(f"tv.no_seat.{way.no_seat}"))
        title = html.H2([why, " ", words("tv.scan_to_watch")], className="no-seat")
    shown = [
        title,
        qr_code(way, words),
        fitted(words.rich("tv.or_visit", address=where), Area(29, 5.2, 2)),
        letters,
    ]
    return html.Section(shown, className="door card stack", **_when_hidden(words))


def watchers_door(table: ShownTable, origin: str) -> Element:
    words = table.words
    where = html.Span(qr.audience_link(table.id, origin).partition("://")[2], className="loud")
    shown = [
        html.H2(words("tv.scan_to_watch")),
        _watchers_qr_code(table, origin),
        fitted(words.rich("tv.or_open", address=where), Area(29, 9, 1.8)),
    ]
    return html.Section(shown, className="door card stack", **_when_hidden(words))


def watchers_corner(table: ShownTable, origin: str) -> Element:
    """During a game. It is seen only if the game's style sheet gives it a place."""
    caption = fitted(table.words("tv.scan_to_watch"), Area(10, 3.4, 1.3))
    return html.Section(
        [_watchers_qr_code(table, origin), caption],
        className="corner stack",
        style={"display": "var(--corner, none)"},
    )


def shut(why: str) -> Element:
    """What stands in the door's place."""
    return html.Section([marks.icon("cup"), html.H2(why)], className="door card stack")


def side_door(way: WayIn, words: Words) -> Element:
    """A small QR code, with the address and the code, for those who arrive late."""
    where = words("tv.join_at", address=qr.join_address(way.origin))
    told = [fitted(where, Area(12, 6, 1.5)), html.Span(way.code, className="code")]
    shown = [qr_code(way, words), html.Div(told, className="stack")]
    return html.Section(shown, className="side-door card row", **_when_hidden(words))


def invite(way: WayIn, words: Words) -> Element:
    """The address and the code on one line."""
    told = "tv.watch_at" if way.no_seat else "tv.join_at"
    where = words(told, address=qr.join_address(way.origin))
    shown = [fitted(where, Area(22, 3.8, 1.5), "muted"), html.Span(way.code, className="code")]
    return html.Div(shown, className="invite row")


def _watchers_qr_code(table: ShownTable, origin: str) -> Element:
    alt = table.words("tv.qr", address=qr.audience_link(table.id, origin))
    return qr.audience_image(table.id, origin, alt)


def _when_hidden(words: Words) -> Json:
    return {"data-instead": words("tv.code_hidden")}
