"""The API as a WSGI application."""

import re
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Request
from flask_cors import CORS
from flask_smorest import Api
from werkzeug.routing import MapAdapter

from gamenight.service.service import Service
from gamenight.settings import Settings
from gamenight_api import problems
from gamenight_api.current import Call
from gamenight_api.document import assembly
from gamenight_api.guards import before_any_route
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
    app.before_request(before_any_route)
    if settings.cors_origins:
        CORS(
            app,
            resources=f"{PREFIX}/*",
            origins=[_exactly(origin) for origin in settings.cors_origins],
            expose_headers=["ETag", "Retry-After", "Content-Disposition", "X-Request-Id"],
            max_age=7200,
        )
    bases = {urlsplit(url or "").path for url in (settings.public_url, settings.api_url)}
    served = _secured(app.wsgi_app)
    for base in filter(None, bases):
        served = _under(base, served)
    app.wsgi_app = served  # type: ignore[method-assign, assignment]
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


class _App(Flask):
    """Without the work that Flask does at each request for what we do not use."""

    request_class = Call

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """No route depends on the host, and no reply names it."""
        if request is None:
            return None
        return self.url_map.bind("", path_info=request.path, default_method=request.method)

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No route is async."""
        return func


class _Api(Api):  # type: ignore[misc]
    def _register_error_handlers(self) -> None:
        """Ours answer with problems."""


def _routed() -> tuple[Flask, Api]:
    app = _App(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    app.config.update(API_TITLE="Gamenight", API_VERSION="1", OPENAPI_VERSION="3.1.0")
    api = _Api(app)
    for routes in _ROUTES:
        api.register_blueprint(routes.blueprint, url_prefix=PREFIX)
    return app, api


def _exactly(origin: str) -> str | re.Pattern[str]:
    """Flask-CORS would take the brackets of an IPv6 address for a pattern's."""
    return origin if origin == "*" else re.compile(re.escape(origin) + r"\Z", re.IGNORECASE)


def _secured(serve: WSGIApplication) -> WSGIApplication:
    """Adds those `_HEADERS` that a route has not set. A `Response` would search for each."""

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], error: Any = None) -> Any:
            named = dict(headers)
            usual = [header for header in _HEADERS.items() if header[0] not in named]
            return start_response(status, headers + usual, error)

        return serve(environ, start)

    return application


def _under(base: str, serve: WSGIApplication) -> WSGIApplication:
    """Serve under `base`, whether or not the proxy has taken it off the path."""
    ours = tuple(base + path for path in (PREFIX, "/docs", "/healthz", "/readyz"))

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["PATH_INFO"].startswith(ours):
            environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(base)
        return serve(environ, start_response)

    return application
