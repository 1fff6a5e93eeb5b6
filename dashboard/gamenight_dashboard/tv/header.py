"""The line at the top of every screen."""

from dash import html
from dash.development.base_component import Component

from gamenight_dashboard.widgets.typography import Area, fitted


def header(title: str, subtitle: str | None, aside: Component | None = None) -> html.Div:
    area = Area(21 if subtitle else 44, 4.4, 3.4)
    named = fitted(subtitle, Area(22, 4.4, 2), "muted") if subtitle else None
    return html.Div([fitted(title, area, "", html.H1), named, aside], className="top")
