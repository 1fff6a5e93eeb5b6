"""What a screen must fetch before it can show it: a recap."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from gamenight_dashboard import bridge
from gamenight_dashboard.bridge import Json, Reply
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, button, card, note


@dataclass(frozen=True)
class Lookup:
    """It is fetched again whenever `edition` changes. Its reply is drawn, and never kept."""

    path: str
    draw: Callable[[Json], Node]
    edition: object = None
    keep: Mapping[str, int] | None = None


def refresh(console: Console, lookup: Lookup | None) -> list[Node] | None:
    """The lookup region's new children, or None to leave it as it is."""
    desk, found = console.desk, console.found
    wanted = [lookup.path, f"{lookup.edition} {console.words.language}"] if lookup else []
    if lookup and wanted == desk.looked_up and found:
        return [lookup.draw(found["body"]) if found["status"] == 200 else _failure(console, found)]
    if wanted == desk.looked_up:
        return None
    cleared: list[Node] | None = None if wanted[:1] == desk.looked_up[:1] else []
    desk.looked_up = []
    # One batch of requests leaves at a time; its reply brings us here again.
    if lookup and not console.requests:
        then = call(arrived, wanted=wanted)
        request = bridge.request("GET", lookup.path, keep=lookup.keep)
        console.send(request, then=then, otherwise=then)
        desk.looked_up = wanted if console.requests else []
    return cleared


@handler
def arrived(console: Console, reply: Reply, wanted: list[str]) -> None:
    if wanted == console.desk.looked_up:
        console.found = reply


@handler
def retry(console: Console) -> None:
    console.desk.looked_up = []


def _failure(console: Console, reply: Reply) -> Node:
    again = button(console.words("console.retry"), call(retry))
    return card(None, note(console.in_words(reply)), again)
