"""A recap's list of sentences or riddles. The console lists them; the TV shows each in turn."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gamenight_dashboard import html
from gamenight_dashboard.html import Element
from gamenight_dashboard.widgets.typography import Area, plain, type_size

SAID_ON_TV = Area(76, 3.7, 2.4)
BY_ON_TV = Area(66, 1.8, 1.35)


class Quote(NamedTuple):
    """`language` is that of what was `said`, if that may not be the page's."""

    said: str
    by: Any = None
    language: str | None = None


def quotes(title: str, found: Sequence[Quote]) -> Element:
    items = [
        html.Li([_line(said, "said", SAID_ON_TV, language), _line(by, "by", BY_ON_TV)])
        for said, by, language in found
    ]
    named: dict[str, Any] = {"aria-label": title}
    reel = html.Div(
        html.Ul(items, style={"--count": len(items)}),
        className="reel",
        role="group",
        tabIndex=0,
        **named,
    )
    return html.Section([html.H3(title), reel], className="quotes")


def _line(children: Any, class_name: str, area: Area, language: str | None = None) -> Element:
    size = {"--fitted": f"{type_size(plain(children), area)}rem"}
    return html.P(children, className=class_name, style=size, dir="auto", lang=language)
