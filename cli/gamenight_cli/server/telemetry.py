"""An id, a line in the log and a count for each request."""

import re
import secrets
from collections.abc import Callable, Iterable
from functools import cache
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import structlog
from prometheus_client import Counter, Histogram

from gamenight_cli.logs import shortened

METHODS = frozenset({"DELETE", "GET", "HEAD", "OPTIONS", "PATCH", "POST", "PUT"})
PROBES = frozenset({"/healthz", "/readyz"})
IDS = {"session_id": "session", "night_id": "night"}
SECONDS = (0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 3)

_REQUEST_ID = re.compile(r"[A-Za-z0-9_-]{8,64}")
_PLACEHOLDER = re.compile(r"<(?:[^:>]+:)?(\w+)>")

log = structlog.get_logger()

requests = Counter("gamenight_requests", "Requests answered.", ["method", "route", "status"])
request_seconds = Histogram(
    "gamenight_request_seconds", "Time until a reply starts.", ["method", "route"], buckets=SECONDS
)


def observed(app: WSGIApplication) -> WSGIApplication:
    """Wraps a Flask app. Requests are known by their route, since a path holds ids."""

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = perf_counter()
        request_id = _request_id(environ)
        structlog.contextvars.bind_contextvars(request_id=request_id)

        def start(status: str, headers: list[tuple[str, str]], error: Any = None) -> Any:
            _record(environ, int(status[:3]), perf_counter() - began)
            return start_response(status, [*headers, ("X-Request-Id", request_id)], error)

        return app(environ, start)

    return application


def _request_id(environ: WSGIEnvironment) -> str:
    """The proxy's or the client's, unless it is also a key that can win a token back."""
    given: str = environ.get("HTTP_X_REQUEST_ID", "")
    if _REQUEST_ID.fullmatch(given) and given not in environ.get("HTTP_IDEMPOTENCY_KEY", ""):
        return given
    return secrets.token_hex(8)


def _record(environ: WSGIEnvironment, status: int, seconds: float) -> None:
    request = environ.get("werkzeug.request")
    rule = getattr(request, "url_rule", None)
    route = _template(rule.rule) if rule else "unknown"
    if route in PROBES:
        log.debug("probe", route=route, status=status)
        return
    method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in METHODS else "other"
    count, time = _meters(method, route, status)
    count()
    time(seconds)
    arguments = getattr(request, "view_args", None) or {}
    ids = {field: shortened(arguments[name]) for name, field in IDS.items() if name in arguments}
    log.info(
        "request", method=method, route=route, status=status, ms=round(seconds * 1e3, 1), **ids
    )


@cache
def _template(rule: str) -> str:
    """As the OpenAPI document writes it."""
    return _PLACEHOLDER.sub(r"{\1}", rule)


@cache
def _meters(
    method: str, route: str, status: int
) -> tuple[Callable[[], None], Callable[[float], None]]:
    return requests.labels(method, route, status).inc, request_seconds.labels(method, route).observe
