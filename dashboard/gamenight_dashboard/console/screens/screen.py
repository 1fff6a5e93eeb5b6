"""What a screen puts in each region of the page."""

from collections.abc import Sequence
from dataclasses import dataclass

from dash import html

from gamenight_dashboard.bridge import Reply
from gamenight_dashboard.console import intents, refusals, sharing
from gamenight_dashboard.console.calls import Call, call, handler
from gamenight_dashboard.console.lookups import Lookup
from gamenight_dashboard.console.state import Console
from gamenight_dashboard.console.widgets import Node, button, page_link, present, row


@dataclass(frozen=True)
class Screen:
    """A region is redrawn only when it changes, so `entry` holds the fields and nothing live."""

    name: str
    head: Sequence[Node] = ()
    stage: Sequence[Node] = ()
    entry: Sequence[Node] = ()
    side: Sequence[Node] = ()
    foot: Sequence[Node] = ()
    lookup: Lookup | None = None
    announcement: Node = ""


def heading(title: Node, *tools: Node, back: Node = None, under: Sequence[Node] = ()) -> list[Node]:
    titles = [back, html.H1(title, tabIndex=-1), row(*under) if under else None]
    return [html.Div(present(titles), className="titles"), row(*tools) if tools else None]


def back_to(label: Node, **place: str) -> Node:
    return button(html.Bdi(label), call(intents.go, **place), "back")


def tv_link(console: Console, shown: str) -> Node:
    return page_link(console.words("console.open_tv"), f"/tv/{shown}")


def hand_over(console: Console) -> Node:
    tap = intents.dialog(call(sharing.console_dialog))
    return button(console.words("console.invite.console_title"), tap, "quiet")


def deletion(path: str) -> Call:
    return call(delete, path=path)


@handler
def delete(console: Console, path: str) -> None:
    then = call(deleted, path=path)
    console.send(console.ask("DELETE", path), then=then, otherwise=then)


@handler
def deleted(console: Console, reply: Reply, path: str) -> None:
    """A retry of a deletion whose reply was lost finds nothing, which is as good."""
    evening = console.evening
    if reply["status"] not in (204, 404):
        refusals.explain(console, reply)
    elif evening and evening.path == path:
        (step_back if evening.earlier else forget)(console, evening.id)
    elif evening:
        console.go(night=evening.id)


@handler
def step_back(console: Console, gone: str) -> None:
    """From a rematch that is no more, to the game before it."""
    evening = console.memory.evening(gone)
    if evening and evening.id == gone and evening.earlier:
        evening.gone.append(gone)
        evening.id = evening.earlier.pop().id
        console.go(game=evening.id)


@handler
def forget(console: Console, evening: str) -> None:
    console.memory.evenings = [kept for kept in console.memory.evenings if kept.id != evening]
    console.go()
