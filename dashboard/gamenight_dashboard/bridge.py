"""The Python end of `static/bridge.js`, which calls the API through the browser's `client/`.

Callbacks write the `follow` and `request` Stores, and read `page`, `view`, `link` and `reply`.
`view` is None once what was followed is gone. A lone GET that fails may get a second reply: it is
tried again until it is answered, or until the page makes another.
"""

import secrets
from collections.abc import Mapping
from typing import Any, Literal, NotRequired, TypedDict

from dash import ClientsideFunction, Dash, Input, Output, State

from gamenight_dashboard import editions, html
from gamenight_dashboard.addresses import addresses
from gamenight_dashboard.html import Element
from gamenight_dashboard.static_files import static_url

Json = dict[str, Any]
LinkState = Literal["idle", "live", "offline", "gone", "refused"]


class Page(TypedDict):
    """What only the browser knows, as the page opens."""

    origin: str
    path: str
    query: dict[str, str]
    fragment: str
    languages: list[str]
    rem: float  # In pixels.


class Reply(TypedDict):
    """`status` is 0 if the API could not be reached; `body` is then a problem too."""

    tag: Any
    status: int
    body: Any
    all: list[Json]  # Of a list of requests, an entry for each one that was sent.
    lengths: NotRequired[dict[str, int]]


def scripts() -> list[Any]:
    """What a Dash page loads, before its own assets."""
    return [static_url("bridge.js"), static_url("countdown.js")]


def stores() -> list[Element]:
    names = ("page", "follow", "view", "request", "reply")
    return [
        html.Store(id="roots", data={"api": addresses().api, "modules": editions.root()}),
        html.Store(id="link", data="idle"),
        *(html.Store(id=name) for name in names),
    ]


def connect(app: Dash) -> None:
    in_browser(app, "bridge.open", Output("page", "data"), Input("roots", "data"), at_start=True)
    in_browser(app, "bridge.follow", Input("follow", "data"))
    in_browser(app, "bridge.request", Input("request", "data"))


def in_browser(
    app: Dash, function: str, *wiring: Output | Input | State, at_start: bool = False
) -> None:
    """A callback that runs `dash_clientside.<function>`."""
    script = ClientsideFunction(*function.split("."))
    app.clientside_callback(script, *wiring, prevent_initial_call=not at_start)  # type: ignore[no-untyped-call]


def follow(*paths: str, token: str | None = None, room: bool = False) -> Json:
    """For the `follow` Store: stream the first of these sessions or nights that exists.

    With `room`, which only sessions have, `view` gains that key once the room is known.
    """
    return {"paths": paths, "token": token, "room": room}


def request(
    method: str,
    path: str,
    body: Json | None = None,
    *,
    token: str | None = None,
    tag: Any = None,
    keep: Mapping[str, int] | None = None,
) -> Json:
    """For the `request` Store. `tag` comes back in the reply, to say what it answers.

    The reply comes here in a callback, so the browser cuts each list that `keep` names to size.
    """
    asked = {"method": method, "path": path, "body": body, "token": token, "tag": tag}
    return asked | {"key": secrets.token_urlsafe(24)} | ({"keep": dict(keep)} if keep else {})


def length(reply: Reply, name: str) -> int:
    """Of a list in its body, before the browser cut it."""
    return reply.get("lengths", {}).get(name, len(reply["body"][name]))


def countdown(deadline: str | None, class_name: str = "countdown") -> Element:
    """The time left until `deadline`, kept by `static/countdown.js` on the server's clock."""
    return html.Span(className=class_name, role="timer", **{"data-deadline": deadline or ""})
