"""The buttons, rows and cards that every screen is made of."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from gamenight_dashboard import html
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework.calls import Call
from gamenight_dashboard.html import Element

Node = Any


def button(label: Node, tap: Call, kind: str = "", **attributes: Any) -> Element:
    """`assets/inbox.js` carries `tap` to Python, with the fields of the form around it."""
    marks: Json = {"type": "button", "data-tap": msgspec.json.encode(tap).decode()}
    marks |= {name.replace("_", "-"): value for name, value in attributes.items()}
    return html.Button(label, className=f"button {kind}", disable_n_clicks=True, **marks)


def chip(label: Node, tap: Call, chosen: bool, **attributes: Any) -> Element:
    return button(label, tap, "chip", aria_pressed=str(chosen).lower(), **attributes)


def row(*children: Node, kind: str = "") -> Element:
    return html.Div(present(children), className=f"row {kind}")


def card(title: Node, *children: Node, kind: str = "") -> Element:
    heading = html.H2(title) if title else None
    return html.Section(present([heading, *children]), className=f"card {kind}")


def note(text: Node) -> Element:
    return html.P(text, className="note")


def badge(text: Node, kind: str = "") -> Element:
    return html.Span(text, className=f"badge {kind}")


def grid(titles: Iterable[str], rows: list[Element], kind: str) -> Element:
    head = html.Tr([html.Th(title, scope="col") for title in titles])
    return html.Table([html.Thead(head), html.Tbody(rows)], className=f"grid {kind}")


def present(children: Sequence[Node]) -> list[Node]:
    """Without the parts that a condition left out."""
    return [child for child in children if child is not None and child is not False]
