"""Long lists, a page at a time: the browser draws hundreds of rows too slowly."""

from collections.abc import Sequence
from typing import TypeVar

from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, button, note, row

Item = TypeVar("Item")


def page_of(
    console: Console, name: str, items: Sequence[Item], size: int
) -> tuple[Sequence[Item], Node]:
    """The items on show, and the buttons that turn the page if there is another. It wraps round."""
    words, pages = console.words, -(-len(items) // size)
    if pages < 2:
        return items, None
    page = min(console.desk.pages.get(name, 0), pages - 1)
    shown = items[page * size : (page + 1) * size]
    back, on = (
        button(
            arrow,
            call(turn_page, name=name, page=(page + step) % pages),
            "round",
            id=f"{way}-{name}",
            aria_label=words(f"console.pages.{way}", list=words(f"console.pages.of.{name}")),
        )
        for arrow, way, step in (("←", "previous", -1), ("→", "next", 1))
    )
    span = {"first": page * size + 1, "last": page * size + len(shown), "total": len(items)}
    return shown, row(back, note(words("console.pages.span", **span)), on, kind="pager")


@handler
def turn_page(console: Console, name: str, page: int) -> None:
    console.desk.pages[name] = page
