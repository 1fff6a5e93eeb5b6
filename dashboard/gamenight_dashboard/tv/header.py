"""The line at the top of every screen."""

from dash import html
from dash.development.base_component import Component

from gamenight_dashboard.widgets.fitting import Box, fitted


def header(title: str, subtitle: str | None, aside: Component | None = None) -> html.Div:
    box = Box(21 if subtitle else 44, 4.4, 3.4)
    named = fitted(subtitle, Box(22, 4.4, 2), "muted") if subtitle else None
    return html.Div([fitted(title, box, "", html.H1), named, aside], className="top")
