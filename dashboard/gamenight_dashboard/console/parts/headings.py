"""The top of a screen: its title, the way back, and the link to the TV."""

from collections.abc import Sequence

from dash import html

from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, button, page_link, present, row


def heading(title: Node, *tools: Node, back: Node = None, under: Sequence[Node] = ()) -> list[Node]:
    titles = [back, html.H1(title, tabIndex=-1), row(*under) if under else None]
    return [html.Div(present(titles), className="titles"), row(*tools) if tools else None]


def back_to(label: Node, **place: str) -> Node:
    return button(html.Bdi(label), call(intents.go, **place), "back")


def tv_link(console: Console, shown: str) -> Node:
    return page_link(console.words("console.open_tv"), f"/tv/{shown}")
