"""Addresses, caching and compression of scripts, styles and images."""

from functools import cache
from hashlib import sha256
from pathlib import Path

import fontpkg
from dash.fingerprint import check_fingerprint
from flask import Flask, Request, Response, abort, request, send_file, send_from_directory
from flask_compress import Compress

from gamenight_dashboard.addresses import addresses
from gamenight_dashboard.game_folders import GAME_FOLDERS

FOLDER = Path(__file__).parent / "static"
FOREVER = "public, max-age=31536000, immutable"
FONT = "/static/display.ttf"
FONT_SECONDS = 30 * 24 * 3600
GAMES = "games/"
DASH_BUNDLES = "/_dash-component-suites/"


def install(app: Flask) -> None:
    app.config.update(
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_MIN_SIZE=200,
        COMPRESS_STREAMS=False,
        COMPRESS_CACHE_BACKEND=_LargeFiles,
        COMPRESS_CACHE_KEY=_large_file_name,
    )
    app.before_request(_withhold_source_maps)
    Compress(app)
    app.after_request(_set_caching)
    app.add_template_global(static_url)
    app.add_url_rule(f"/static/{GAMES}<path:name>", "game_file", _game_file)
    app.add_url_rule(FONT, "display_font", _display_font)


def static_url(name: str) -> str:
    """The address of a file in `static/`. It changes with the file, so browsers keep it."""
    return addresses().base + _versioned(name)


def game_sheets(page: str) -> list[str]:
    """The address of each game's style sheet for a page. A box's comes after its namesake's."""
    sheets = sorted(GAME_FOLDERS.glob(f"*/{page}.css"))
    return [static_url(f"{GAMES}{sheet.parent.name}/{sheet.name}") for sheet in sheets]


@cache
def _versioned(name: str) -> str:
    file = GAME_FOLDERS / name.removeprefix(GAMES) if name.startswith(GAMES) else FOLDER / name
    return f"/static/{name}?v={sha256(file.read_bytes()).hexdigest()[:10]}"


def _game_file(name: str) -> Response:
    if not name.endswith((".css", ".svg")):
        abort(404)
    return send_from_directory(GAME_FOLDERS, name)


def _display_font() -> Response:
    return send_file(fontpkg.path("Fredoka"), mimetype="font/ttf", max_age=FONT_SECONDS)


def _set_caching(response: Response) -> Response:
    if response.direct_passthrough:
        # Flask streams a file, and a stream is not compressed. Ours are all small.
        response.direct_passthrough = False
        response.make_sequence()
    versioned = "v" in request.args or "m" in request.args
    if versioned and response.status_code == 200 and response.mimetype != "text/html":
        response.headers["Cache-Control"] = FOREVER
    response.headers.setdefault("Cache-Control", "no-cache")
    return response


def _withhold_source_maps() -> None:
    """They are most of Dash's weight, and it fails on those that it lists but lacks."""
    if _bundle_name(request).endswith(".map"):
        abort(404)


def _bundle_name(asked: Request) -> str:
    """Dash serves a file under any fingerprint, and each must not be compressed anew."""
    if DASH_BUNDLES not in (asked.endpoint or ""):
        return ""
    path, _ = check_fingerprint(asked.path.partition(DASH_BUNDLES)[2])  # type: ignore[no-untyped-call]
    return f"{DASH_BUNDLES}{path}"


def _large_file_name(asked: Request) -> str:
    """Empty for any other reply, such as a part of the font."""
    whole_font = asked.endpoint == "display_font" and "Range" not in asked.headers
    return FONT if whole_font else _bundle_name(asked)


class _LargeFiles:
    """Keeps the font and Dash's scripts compressed: plotly.js alone is several megabytes."""

    def __init__(self) -> None:
        self._kept: dict[str, bytes] = {}

    def get(self, key: str) -> bytes | None:
        return self._kept.get(key)

    def set(self, key: str, value: bytes) -> None:
        _algorithm, _, name = key.partition(";")
        if name:
            self._kept[key] = value
