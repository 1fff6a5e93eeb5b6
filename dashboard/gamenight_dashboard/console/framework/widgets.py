"""The buttons, fields and cards that every screen is made of."""

from collections.abc import Sequence
from typing import Any

import msgspec
from dash import dcc, html

from gamenight.sessions.views import PlayerView
from gamenight_dashboard.addresses import addresses
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework.calls import Call
from gamenight_dashboard.widgets import palette

Node = Any


def button(label: Node, tap: Call, kind: str = "", **attributes: Any) -> html.Button:
    """`assets/inbox.js` carries `tap` to Python, with the fields of the form around it."""
    marks: Json = {"type": "button", "data-tap": msgspec.json.encode(tap).decode()}
    marks |= {name.replace("_", "-"): value for name, value in attributes.items()}
    return html.Button(label, className=f"button {kind}", disable_n_clicks=True, **marks)


def chip(label: Node, tap: Call, chosen: bool, **attributes: Any) -> html.Button:
    return button(label, tap, "chip", aria_pressed=str(chosen).lower(), **attributes)


def page_link(label: str, path: str) -> html.A:
    """One of our other pages, in a tab of its own."""
    return html.A(label, href=addresses().base + path, target="_blank", className="button")


def row(*children: Node, kind: str = "") -> html.Div:
    return html.Div(present(children), className=f"row {kind}")


def group(label: Node, *children: Node, name: str, kind: str = "") -> html.Fieldset:
    """Choices under one question. `name` keeps it in place while its neighbours change."""
    return html.Fieldset([html.Legend(label), row(*children, kind=kind)], id=name)


def card(title: Node, *children: Node, kind: str = "") -> html.Section:
    heading = html.H2(title) if title else None
    return html.Section(present([heading, *children]), className=f"card {kind}")


def note(text: Node) -> html.P:
    return html.P(text, className="note")


def badge(text: Node, kind: str = "") -> html.Span:
    return html.Span(text, className=f"badge {kind}")


def score_line(name: Node, points: int, goal: int, **attributes: Any) -> html.Div:
    meter = html.Span(className="meter", style={"--filled": points, "--goal": goal})
    return html.Div([name, meter, html.B(f"{points} / {goal}")], **attributes)


def seat_colour(player: PlayerView) -> Json:
    return {"--seat": palette.seat_colour(player.seat)}


def form(*children: Node, kind: str = "") -> html.Form:
    return html.Form(present(children), className=f"form {kind}", noValidate=True)


def field_id(name: str) -> str:
    return f"field-{name}"


def text_field(name: str, label: str, value: str = "", **settings: Any) -> Node:
    entry = dcc.Input(id=field_id(name), value=value, autoComplete="off", **settings)
    return _field(html.Div, name, html.Label(label, htmlFor=field_id(name)), entry)


def draft_field(name: str, label: str, scope: str | bool = True, **settings: Any) -> Node:
    """A text field that keeps what was typed through a reload, apart for each `scope`."""
    return text_field(name, label, persistence=scope, persistence_type="session", **settings)


def one_of(name: str, label: str, choices: dict[str, Node], value: str) -> Node:
    radios = dcc.RadioItems(_options(choices), value, id=field_id(name))
    return _field(html.Fieldset, name, html.Legend(label), radios)


def any_of(name: str, label: str, choices: dict[str, Node], value: Sequence[str]) -> Node:
    ticks = dcc.Checklist(_options(choices), list(value), id=field_id(name))
    return _field(html.Fieldset, name, html.Legend(label) if label else None, ticks)


def tick(name: str, label: str, value: bool) -> Node:
    """One tick box. Its value is a list, which is empty when it is not ticked."""
    return any_of(name, "", {"yes": label}, ["yes"] if value else [])


def present(children: Sequence[Node]) -> list[Node]:
    """Without the parts that a condition left out."""
    return [child for child in children if child is not None and child is not False]


def _options(choices: dict[str, Node]) -> Any:
    return [{"value": value, "label": label} for value, label in choices.items()]


def _field(wrapper: Any, name: str, *children: Node) -> Any:
    return wrapper(present(children), className="field", **{"data-field": name})
