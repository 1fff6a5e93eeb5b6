"""The console as a Dash app."""

from pathlib import Path
from typing import Any

from dash import Input, Output, State, no_update
from flask import Flask

from gamenight_dashboard import bridge, callback_gate, callbacks, html
from gamenight_dashboard.console.callback import MEMORY, STORES, respond
from gamenight_dashboard.console.framework import frame
from gamenight_dashboard.console.framework.inbox import Mail
from gamenight_dashboard.console.framework.regions import REGIONS
from gamenight_dashboard.dash_page import dash_page, lay_out

OUTPUTS = (
    dict.fromkeys(STORES, "data") | dict.fromkeys(REGIONS, "children") | {"columns": "className"}
)
KNOWN = ("desk", MEMORY, "page", "view", "link")
# The desk and the memory may be another release's, and are read as far as they can be.
SHAPES = {"inbox": Mail, "page": bridge.Page, "view": bridge.Json | None, "link": str}


def mount(server: Flask) -> None:
    app = dash_page(server, "console", ["/"], Path(__file__).parent / "assets")
    own = [html.Store(id=name) for name in ("inbox", "desk", "upload", "chrome")]
    memory = html.Store(id=MEMORY, storage_type="local")
    lay_out(app, html.Div([*bridge.stores(), *own, memory, *frame.layout()], className="console"))
    bridge.connect(app)
    for function, stores in {
        "inbox.open": ["page"],
        "inbox.changed": ["link", "view"],
        "inbox.answered": ["desk"],
        "upload.send": ["upload"],
        "chrome.apply": ["chrome"],
    }.items():
        bridge.in_browser(app, function, *(Input(store, "data") for store in stores))
    bridge.in_browser(app, "poll.keep", Input("chrome", "data"), State("roots", "data"))
    app.callback(
        [Output(name, part) for name, part in OUTPUTS.items()],
        Input("inbox", "data"),
        [State(name, "data") for name in KNOWN],
        prevent_initial_call=True,
    )(_respond)
    callbacks.serve(app, callback_gate.MAX_CALLBACK_BYTES, SHAPES, [_of_release_1_0()])


def _of_release_1_0() -> callback_gate.Callback:
    """It lacks the last output, the columns."""
    outputs = [f"{name}.{part}" for name, part in OUTPUTS.items()][:-1]
    state = [f"{name}.data" for name in KNOWN]
    return callback_gate.Callback(
        lambda *known: _respond(*known)[:-1], outputs, ["inbox.data"], state
    )


def _respond(*known: Any) -> list[Any]:
    changes = respond(*known)
    return [changes.get(name, no_update) for name in OUTPUTS]
