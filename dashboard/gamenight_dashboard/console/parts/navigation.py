"""Where a screen is, and the ways to other places."""

from collections.abc import Sequence

from gamenight_dashboard import html
from gamenight_dashboard.addresses import addresses
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, button, card, present, row
from gamenight_dashboard.html import Element


def heading(title: Node, *tools: Node, back: Node = None, under: Sequence[Node] = ()) -> list[Node]:
    titles = [back, html.H1(title, tabIndex=-1), row(*under) if under else None]
    return [html.Div(present(titles), className="titles"), row(*tools) if tools else None]


def back_to(label: Node, **place: str) -> Node:
    return button(html.Bdi(label), call(intents.go, **place), "back")


def item(label: Node, **place: str) -> Element:
    return html.Li(button(label, call(intents.go, **place), "item"))


def item_card(title: str, items: list[Element]) -> Node:
    """With no items, there is no card."""
    return card(title, html.Ul(items, className="list")) if items else None


def page_link(label: str, path: str) -> Element:
    """One of our other pages, in a tab of its own."""
    return html.A(label, href=addresses().base + path, target="_blank", className="button")


def tv_link(console: Console, shown: str) -> Node:
    return page_link(console.words("console.open_tv"), f"/tv/{shown}")
