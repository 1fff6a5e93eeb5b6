"""The apps that a web process can hold."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from gamenight.settings import Settings

# Room for requests when every stream is taken.
REQUEST_CONNECTIONS = 2000
API_PATHS = ("/api/", "/docs/", "/healthz/", "/readyz/", "/metrics/")


@dataclass(frozen=True)
class Site:
    app: WSGIApplication
    connections: int = REQUEST_CONNECTIONS
    # Returns how many are still open.
    close_streams: Callable[[], int] = lambda: 0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return self.app(environ, start_response)


def api(settings: Settings) -> Site:
    from gamenight_api.app import close_streams, create_app
    from gamenight_api.streaming.streams import MAX_STREAMS
    from gamenight_cli.server.metrics import with_metrics
    from gamenight_cli.server.telemetry import observed

    app = create_app(settings)
    served = with_metrics(observed(app), app.extensions["gamenight"])
    return Site(served, MAX_STREAMS + REQUEST_CONNECTIONS, lambda: close_streams(app))


def dashboard(settings: Settings) -> Site:
    from gamenight_cli.server.telemetry import observed
    from gamenight_dashboard.app import create_app

    return Site(observed(create_app(settings.public_url, settings.api_url)))


def api_and_dashboard(settings: Settings) -> Site:
    from gamenight_cli.server.threads import Threaded
    from gamenight_dashboard.app import MAX_CALLBACK_BYTES, create_app

    # Not observed: the meters' locks belong to the event loop, and this runs in a thread.
    pages = Threaded(create_app(settings.public_url, settings.api_url), MAX_CALLBACK_BYTES)
    # Built last: from here on its heartbeat says that games are being served.
    site = api(settings)
    base = urlsplit(settings.public_url or "").path
    api_paths = (*API_PATHS, *(base + path for path in API_PATHS))

    def route(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        app = site.app if f"{environ['PATH_INFO']}/".startswith(api_paths) else pages
        return app(environ, start_response)

    return replace(site, app=route)
