"""Icons and avatars."""

from typing import Any

from gamenight_dashboard import html
from gamenight_dashboard.html import Element
from gamenight_dashboard.widgets.palette import seat_style
from gamenight_dashboard.widgets.typography import GRAPHEME

DECORATIVE: dict[str, Any] = {"aria-hidden": "true"}


def labelled(label: str) -> dict[str, Any]:
    """Properties that make a drawing one picture to a screen reader."""
    return {"role": "img", "aria-label": label}


def icon(name: str, label: str | None = None) -> Element:
    """One of the `.icon-*` classes. Without a label, it is only decoration."""
    return html.Span(className=f"icon icon-{name}", **(labelled(label) if label else DECORATIVE))


def avatar(name: str, seat: int) -> Element:
    initial = first[0].upper() if (first := GRAPHEME.match(name)) else ""
    return html.Span(initial, className="avatar", style=seat_style(seat), **DECORATIVE)


def robot(seat: int, label: str) -> Element:
    """A bot's avatar."""
    return html.Span(className="avatar robot", style=seat_style(seat), **labelled(label))


def share(part: int, whole: int) -> str:
    """As a CSS percentage, which stops at the whole."""
    return f"{min(part / max(whole, 1), 1):.1%}"
