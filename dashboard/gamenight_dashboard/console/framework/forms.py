"""Forms and their fields, whose values `assets/inbox.js` sends with a tap."""

from collections.abc import Sequence
from typing import Any

from gamenight.sessions.texts import TITLE_LENGTH
from gamenight_dashboard import html
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework.calls import Call
from gamenight_dashboard.console.framework.widgets import Node, button, present, row
from gamenight_dashboard.html import Element


def form(*children: Node, kind: str = "") -> Element:
    return html.Form(present(children), className=f"form {kind}", noValidate=True)


def group(label: Node, *children: Node, name: str, kind: str = "") -> Element:
    """Choices under one question. `name` keeps it in place while its neighbours change."""
    return html.Fieldset([html.Legend(label), row(*children, kind=kind)], id=name)


def submit(label: str, tap: Call, kind: str = "primary", disabled: bool = False) -> Element:
    """The button that Enter presses."""
    return button(label, tap, kind, type="submit", disabled=disabled)


def text_field(name: str, label: str, value: str = "", kind: str = "", **settings: Any) -> Node:
    entry = html.Input(id=_field_id(name), value=value, autoComplete="off", **settings)
    return _field(html.Div, name, html.Label(label, htmlFor=_field_id(name)), entry, kind=kind)


def draft_field(name: str, label: str, scope: str | bool = True, **settings: Any) -> Node:
    """A text field that keeps what was typed through a reload, apart for each `scope`."""
    return text_field(name, label, persistence=scope, persistence_type="session", **settings)


def draft_area(name: str, label: str, scope: str, example: str) -> Node:
    """A `draft_field` of many lines."""
    area = html.Textarea(
        id=_field_id(name),
        value="",
        placeholder=example,
        persistence=scope,
        persistence_type="session",
    )
    return _field(html.Div, name, html.Label(label, htmlFor=_field_id(name)), area)


def title_field(name: str, label: str, example: str) -> Node:
    return draft_field(name, label, placeholder=example, maxLength=TITLE_LENGTH)


def one_of(name: str, label: str, choices: dict[str, Node], value: str) -> Node:
    radios = html.RadioItems(options=_options(choices), value=value, id=_field_id(name))
    return _field(html.Fieldset, name, html.Legend(label), radios)


def any_of(name: str, label: str, choices: dict[str, Node], value: Sequence[str]) -> Node:
    ticks = html.Checklist(options=_options(choices), value=list(value), id=_field_id(name))
    return _field(html.Fieldset, name, html.Legend(label) if label else None, ticks)


def tick(name: str, label: str, value: bool) -> Node:
    """One tick box. Its value is a list, which is empty when it is not ticked."""
    return any_of(name, "", {"yes": label}, ["yes"] if value else [])


def _field_id(name: str) -> str:
    return f"field-{name}"


def _options(choices: dict[str, Node]) -> list[Json]:
    return [{"value": value, "label": label} for value, label in choices.items()]


def _field(wrapper: html.Tag, name: str, *children: Node, kind: str = "") -> Element:
    return wrapper(present(children), className=f"field {kind}", **{"data-field": name})
