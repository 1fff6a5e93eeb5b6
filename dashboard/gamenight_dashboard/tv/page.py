"""The TV as a Dash app. Each view costs one call to the server: `paint`."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from urllib.parse import quote, unquote

from dash import Input, NoUpdate, Output, State, no_update
from flask import Flask
from msgspec import convert

from gamenight.nights.views import Overview
from gamenight_dashboard import bridge, callbacks, html
from gamenight_dashboard.bridge import Json, Page, Reply
from gamenight_dashboard.callback_gate import Callback
from gamenight_dashboard.dash_page import dash_page, lay_out
from gamenight_dashboard.html import Element
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.tv import paging, recap, repaint, session
from gamenight_dashboard.tv.night import scene as night
from gamenight_dashboard.tv.panel import Scene
from gamenight_dashboard.words import Words, best_language, languages

# What `paint` sets. A TV left open from an earlier release finds the callback by this very list.
PAINTED = {
    "blocks": Output("screen", "children"),
    "shown": Output("shown", "data"),
    "layout": Output("screen", "className"),
    "style": Output("screen", "style"),
    "version": Output("screen", "data-version"),
    "says": Output("says", "children"),
    "notices": Output("notices", "children"),
    "sound": Output("sound", "children"),
    "language": Output("language", "data"),
    "cue": Output("cue", "data"),
    "follow": Output("follow", "data"),
    "ended": Output("ended", "data"),
    "request": Output("request", "data"),
}
# The recap of a game of 1,000 turns takes under half of this.
MOST_BYTES = 4 * 1024 * 1024
SHAPES = dict.fromkeys(("view", "shown", "ended"), Json | None) | {
    "page": Page | None,
    "reply": Reply | None,
    "rem": float | None,
    "language": str | None,
}


def mount(server: Flask) -> None:
    app = dash_page(server, "tv", ["/tv/<watched>"], Path(__file__).parent / "assets", "tv.css")
    lay_out(app, _layout())
    bridge.connect(app)
    app.callback(
        [*PAINTED.values()],
        [Input("page", "data"), Input("view", "data"), State("shown", "data")],
        prevent_initial_call=True,
    )(partial(_painted, PAINTED))
    recap.connect(app)
    callbacks.serve(app, MOST_BYTES, SHAPES, _of_release_1_0())
    bridge.in_browser(app, "bridge.painted", Input("shown", "data"))
    bridge.in_browser(
        app,
        "paging.receive",
        Input("shown", "data"),
        State("parcel", "value", allow_optional=True),
        State("screen", "data-version"),
    )
    bridge.in_browser(app, "bridge.speak", Input("language", "data"))
    bridge.in_browser(app, "sound.cue", Input("cue", "data"))
    bridge.in_browser(
        app, "sound.toggle", Output("sound", "aria-pressed"), Input("sound", "n_clicks")
    )
    bridge.in_browser(app, "narrator.read", Input("shown", "data"), Input("sound", "aria-pressed"))
    bridge.in_browser(
        app,
        "code.toggle",
        Output("code", "aria-pressed"),
        Input("code", "n_clicks"),
        at_start=True,
    )
    bridge.in_browser(
        app,
        "code.label",
        Output("code", "children"),
        Input("language", "data"),
        State("code-labels", "data"),
    )


def _layout() -> Element:
    off = {"aria-pressed": "false"}
    frame = [
        html.Div(id="screen", className="screen"),
        html.Div(id="recap", className="tv-recap"),
        html.Button(Words()("tv.sound"), id="sound", className="button switch sound", **off),
        html.Button(Words()("tv.show_code"), id="code", className="button switch"),
        html.Div(id="notices", role="alert"),
        html.P(id="says", className="visually-hidden", role="status"),
    ]
    stores = [html.Store(id=name) for name in ("shown", "language", "cue", "ended", "rem")]
    labels = {language: Words(language)("tv.show_code") for language in languages()}
    stores.append(html.Store(id="code-labels", data=labels))
    return html.Main(
        [html.Div(frame, id="frame", className="frame"), *bridge.stores(), *stores], className="tv"
    )


def _of_release_1_0() -> list[Callback]:
    """It asks for a recap in a call of its own, and does not say when its window changes."""
    parts = {name: str(output) for name, output in PAINTED.items() if name != "request"}

    def draw(reply: Reply | None, ended: Json | None, page: Page, language: str) -> Element | None:
        return recap.draw(reply, ended, None, page, language)

    return [
        Callback(
            partial(_painted, parts), [*parts.values()], ["page.data", "view.data"], ["shown.data"]
        ),
        Callback(recap.ask, ["request.data"], ["ended.data"], []),
        Callback(
            draw, [str(recap.OUTPUT)], ["reply.data", "ended.data"], ["page.data", "language.data"]
        ),
    ]


def _painted(
    parts: Iterable[str], page: Page, view: Json | None, shown: Json | None
) -> list[object]:
    painted = paint(page, view, shown)
    return [painted[name] for name in parts]


def paint(page: Page, view: Json | None, shown: Json | None) -> Json:
    """Whatever differs from what is `shown`, which holds a fingerprint of each part."""
    view, shown = view or {}, shown or {}
    # A deleted game has no view, and is said to be gone in the language that it had.
    spoken = view.get("language") or shown.get("spoken")
    words = Words(best_language([page["query"].get("lang"), spoken, *page["languages"]]))
    scene = scene_of(view, words, page["origin"])
    occasion = view.get("turn", view.get("announcement"))
    parts = {
        "layout": f"screen {scene.layout}",
        "style": scene.style,
        "version": view.get("version"),
        "says": scene.says,
        "notices": [
            html.P(words("link.offline"), className="notice offline"),
            html.P(words("tv.gone"), className="notice gone"),
        ],
        "sound": words("tv.sound"),
        "language": words.language,
        "cue": {"tune": scene.tune, "occasion": occasion} if scene.tune else None,
        "follow": _followed(page, view),
        "ended": (ended := recap.ended(view, words)),
        "request": recap.ask(ended),
    }
    paged, held = paging.blocks(scene.pages, shown.get("pages", {}))
    for_scripts = {
        "pages": held,
        "heeds": {"players": scene.awaited, "turn": scene.revealed},
        "narration": _narration(scene, view),
    }
    return repaint.update([*scene.blocks, *paged], parts, shown | for_scripts | {"spoken": spoken})


def scene_of(view: Json, words: Words, origin: str) -> Scene:
    if "guests" in view:
        return night.scene(convert(view, Overview), words, origin)
    if "players" in view:
        return session.scene(ShownTable(view, words), origin)
    # A TV left open from release 1.0 follows the whole night, and has no script to turn pages.
    waiting = html.H1(words("tv.reload" if view else "tv.loading"))
    return Scene("plain", [html.Div(), html.Div(waiting, className="stack")], "")


def _narration(scene: Scene, view: Json) -> Json | None:
    if not scene.narration:
        return None
    turn = f"{view['id']} {view['turn']}"
    return {"turn": turn, "language": view["language"], "lines": scene.narration}


def _followed(page: Page, view: Json) -> Json | NoUpdate:
    if view.get("rematch"):
        return bridge.follow(f"/sessions/{view['rematch']}", f"/sessions/{view['id']}", room=True)
    if view:
        return no_update
    watched = quote(unquote(page["path"].rpartition("/")[2]), safe="")
    paths = [f"/sessions/{watched}", f"/nights/{watched}/overview"]
    # Only a hint, which saves a request: the API makes no promise about the shape of an id.
    if watched.startswith("n_"):
        return bridge.follow(*reversed(paths))
    return bridge.follow(*paths, room=True)
