"""The line at the top of a table's screen."""

from gamenight_dashboard import html
from gamenight_dashboard.html import Element
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.widgets import marks
from gamenight_dashboard.widgets.typography import Area, fitted


def header(table: ShownTable, aside: Element | None) -> Element:
    name, audience = table.view.name, table.audience
    lines = [fitted(name, Area(22, 2.7 if audience else 4.4, 2), "muted")] if name else []
    if audience:
        count = fitted(table.words("tv.audience", count=audience), Area(19.5, 1.7, 1.35))
        lines.append(html.Div([marks.icon("crowd"), count], className="audience row"))
    title = fitted(table.game_name, Area(21 if lines else 44, 4.4, 3.4), "", html.H1)
    return html.Div([title, html.Div(lines) if lines else None, aside], className="top")
