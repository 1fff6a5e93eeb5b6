"""The TV as a Dash app."""

from pathlib import Path

from dash import html
from flask import Flask

from gamenight_dashboard import bridge
from gamenight_dashboard.dash_page import dash_page


def mount(server: Flask) -> None:
    app = dash_page(server, "tv", ["/tv/<watched>"], Path(__file__).parent / "assets")
    app.layout = html.Main(bridge.stores())
    bridge.connect(app)
