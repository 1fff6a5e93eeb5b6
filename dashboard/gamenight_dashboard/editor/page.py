"""The editor's page. Dash only mounts the grid; the modules in `static/` do the rest."""

from pathlib import Path

import dash_ag_grid
from dash import Input
from dash.development.base_component import ComponentRegistry
from flask import Blueprint, Flask, Response, send_from_directory
from msgspec import json

from gamenight.games.registry import DECK_FORMATS
from gamenight.languages import LANGUAGE_TAG
from gamenight.sessions.texts import TITLE_LENGTH
from gamenight_dashboard import bridge, callbacks, editions, html
from gamenight_dashboard.addresses import addresses
from gamenight_dashboard.console.parts import own_decks
from gamenight_dashboard.console.parts.games import PANELS
from gamenight_dashboard.dash_page import dash_page, lay_out
from gamenight_dashboard.html import Element
from gamenight_dashboard.shell import provisions
from gamenight_dashboard.words import Words

FOLDER = Path(__file__).parent
TABLES = ("console.", "deck_", "error.", "game.")

# Dash would load the grid's 1.3 MB on the TV and the console too.
ComponentRegistry.registry.discard(dash_ag_grid.__name__)  # type: ignore[no-untyped-call]

blueprint = Blueprint("deck_editor", __name__, url_prefix="/static/<edition>/editor")


def mount(server: Flask) -> None:
    server.register_blueprint(blueprint)
    app = dash_page(server, "editor", ["/decks/<deck>"], FOLDER / "assets")
    for script in dash_ag_grid._js_dist:
        if "enterprise" not in script["relative_package_path"]:
            app.scripts.append_script(script)  # type: ignore[no-untyped-call]
    app.config.external_stylesheets.extend(provisions.sheets())
    app.config.external_scripts.append(f"{addresses().base}/_console/assets/copy.js")
    lay_out(app, _layout())
    callbacks.serve(app, 0, {})
    bridge.in_browser(app, "editor.open", Input("modules", "data"), at_start=True)


@blueprint.get("/static/<name>")
def module(edition: str, name: str) -> Response:
    """Under the edition so that it can import the shared modules, but never kept unasked."""
    return send_from_directory(FOLDER / "static", name)


@blueprint.get("/messages/<language>.json")
def messages(edition: str, language: str) -> Response:
    choices = {game: panel.deck_choices(Words(language)) for game, panel in PANELS.items()}
    return provisions.messages(edition, language, TABLES, choices=choices)


def _layout() -> Element:
    # These options cannot be set once the grid exists.
    options = {
        "ensureDomOrder": True,
        "stopEditingWhenCellsLoseFocus": True,
        "suppressOverlays": ["loading", "noRows"],
    }
    unsized = {"height": None, "width": None}
    grid = dash_ag_grid.AgGrid(
        id="grid", getRowId="params.data.key", dashGridOptions=options, style=unsized
    )
    labelled: bridge.Json = {"aria-labelledby": "dialog-title"}
    settings: bridge.Json = {"data-settings": json.encode(_settings()).decode()}
    parts = [
        html.Store(id="modules", data=editions.root()),
        html.Header(id="bar"),
        html.Main([html.Div(id="above", className="region"), grid, html.Div(id="below")]),
        html.Dialog(id="dialog", **labelled),
    ]
    return html.Div(parts, id="editor", className="console", **settings)


def _settings() -> bridge.Json:
    return provisions.settings("editor", "console.editor") | {
        "publicUrl": addresses().public("", ""),
        "titleLength": TITLE_LENGTH,
        "fileTypes": own_decks.FILE_TYPES,
        "mostBytes": own_decks.MOST_BYTES,
        "languageTag": LANGUAGE_TAG.pattern,
        "required": {game: fmt.columns.layouts[0].required for game, fmt in DECK_FORMATS.items()},
    }
