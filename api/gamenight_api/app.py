"""The API as a WSGI application."""

import re
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, request
from flask_cors import CORS
from flask_smorest import Api

from gamenight.service.service import Service
from gamenight.settings import Settings
from gamenight_api import problems
from gamenight_api.bodies import REFUSAL, require_taken
from gamenight_api.document import assembly
from gamenight_api.guards import wait_if_unguarded
from gamenight_api.routes import (
    actions,
    decks,
    docs,
    games,
    guests,
    health,
    nights,
    players,
    reports,
    rooms,
    server,
    sessions,
    webhooks,
)
from gamenight_api.streaming.outlets import Outlet
from gamenight_api.streaming.places import MAX_STREAMS, Places

PREFIX = "/api/v1"

_ROUTES = (
    *(games, sessions, players, actions, reports, rooms),
    *(nights, guests, webhooks, decks, server),
)
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def create_app(
    settings: Settings, most_streams: int = MAX_STREAMS, is_open: Callable[[], bool] = lambda: True
) -> Flask:
    """Starts the heartbeat and the subscription, so call it in the process that serves."""
    app, _ = _routed()
    app.register_blueprint(health.blueprint)
    app.register_blueprint(docs.blueprint(openapi_document))
    app.register_error_handler(Exception, problems.respond)
    app.before_request(_require_taken)
    app.before_request(wait_if_unguarded)
    app.after_request(_secure)
    if settings.cors_origins:
        CORS(
            app,
            resources=f"{PREFIX}/*",
            origins=[_exactly(origin) for origin in settings.cors_origins],
            expose_headers=["ETag", "Retry-After", "Content-Disposition", "X-Request-Id"],
            max_age=7200,
        )
    bases = {urlsplit(url or "").path for url in (settings.public_url, settings.api_url)}
    for base in filter(None, bases):
        app.wsgi_app = _under(base, app.wsgi_app)  # type: ignore[method-assign, assignment]
    app.extensions["places"] = Places(most_streams, settings.rate_limits)
    app.extensions["gamenight"] = service = Service(settings)
    service.start(is_open)
    return app


def close_streams(app: Flask) -> int:
    """End streams and long polls, and take no more: the process is stopping.

    Returns how many have yet to end.
    """
    service: Service = app.extensions["gamenight"]
    service.stop()
    return service.feeds.followers


def relayed_streams() -> int:
    return Outlet.open


def openapi_document() -> dict[str, Any]:
    return assembly.build(_routed()[1].spec.to_dict())


class _Api(Api):  # type: ignore[misc]
    def _register_error_handlers(self) -> None:
        """Ours answer with problems."""


def _routed() -> tuple[Flask, Api]:
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    # No route is async, and Flask would ask again of each hook, at each request.
    app.ensure_sync = lambda func: func  # type: ignore[method-assign]
    app.config.update(API_TITLE="Gamenight", API_VERSION="1", OPENAPI_VERSION="3.1.0")
    api = _Api(app)
    for routes in _ROUTES:
        api.register_blueprint(routes.blueprint, url_prefix=PREFIX)
    return app, api


def _exactly(origin: str) -> str | re.Pattern[str]:
    """Flask-CORS would take the brackets of an IPv6 address for a pattern's."""
    return origin if origin == "*" else re.compile(re.escape(origin) + r"\Z", re.IGNORECASE)


def _require_taken() -> None:
    """A process that is full is alive, and restarting it would only end its streams."""
    if REFUSAL in request.environ and request.endpoint != "health.healthz":
        require_taken(request)


def _secure(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _under(base: str, serve: WSGIApplication) -> WSGIApplication:
    """Serve under `base`, whether or not the proxy has taken it off the path."""
    ours = tuple(base + path for path in (PREFIX, "/docs", "/healthz", "/readyz"))

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["PATH_INFO"].startswith(ours):
            environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(base)
        return serve(environ, start_response)

    return application
