"""How to join a table. Through a watch id there is no code, and so none of this."""

from dash import html
from dash.development.base_component import Component

from gamenight_dashboard import qr
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.widgets.typography import Area, fitted
from gamenight_dashboard.words import Words


def open_code(table: ShownTable) -> str | None:
    return None if table.view.locked else table.view.code


def qr_code(table: ShownTable, origin: str) -> html.Img:
    code = table.view.code or ""
    alt = table.words("tv.qr", address=qr.link(f"/play/{code}", origin))
    return qr.invitation_image(code, table.id, origin, alt)


def where(words: Words, origin: str) -> Component:
    return fitted(words("tv.join_at", address=qr.join_address(origin)), Area(22, 3.8, 1.5), "muted")


def invite(table: ShownTable, origin: str) -> html.Div | None:
    """The address and the code on one line, for those who arrive late."""
    if not (code := open_code(table)):
        return None
    return html.Div(
        [where(table.words, origin), html.Span(code, className="code")], className="invite row"
    )
