"""The OpenAPI document, and the page that shows it and tries it out."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import flask_swagger_ui
import msgspec
from flask import Blueprint, Response, redirect, send_from_directory

from gamenight_api.current import service
from gamenight_api.replies import reply

_PAGE = Path(__file__).parents[1] / "docs_page"
_SWAGGER_UI = Path(flask_swagger_ui.__file__).parent / "dist"
_BORROWED = ("swagger-ui-bundle.js", "swagger-ui.css", "favicon-32x32.png")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def blueprint(build_document: Callable[[], dict[str, Any]]) -> Blueprint:
    @cache
    def encoded() -> bytes:
        settings = service().settings
        base = urlsplit(settings.api_url or settings.public_url or "").path
        return msgspec.json.encode(build_document() | {"servers": [{"url": base or "/"}]})

    routes = Blueprint("docs", __name__)
    routes.add_url_rule("/api/v1/openapi.json", "document", lambda: reply(encoded()))
    routes.add_url_rule("/docs", "page", _page)
    routes.add_url_rule("/docs/", "slash", lambda: redirect("../docs"))
    routes.add_url_rule("/docs/<name>", "asset", _asset)
    return routes


def _page() -> Response:
    """Its links are relative, so it works under any path."""
    response = send_from_directory(_PAGE, "index.html")
    response.headers["Content-Security-Policy"] = _POLICY
    return response


def _asset(name: str) -> Response:
    return send_from_directory(_SWAGGER_UI if name in _BORROWED else _PAGE, name)
