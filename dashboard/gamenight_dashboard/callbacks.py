"""Answers a Dash app's callbacks on the server.

A TV calls at every move, and the way through Flask and Dash costs more than the drawing. So a
callback here is a plain function: it takes its inputs and then its states, returns its output or a
list of them, and has neither Flask's request nor Dash's context.
"""

import gzip
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from http import HTTPStatus
from types import SimpleNamespace
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from dash import Dash, NoUpdate, Patch
from flask import Flask, abort
from werkzeug.http import parse_accept_header

from gamenight_dashboard import callback_gate, effort, failures, security
from gamenight_dashboard.callback_gate import Callback, Posted, Refused

# A shorter reply crosses the network in one round trip as it is.
LEAST_COMPRESSED = 14_000
COMPRESSION_LEVEL = 3
LONGEST_CAUSE = 200
STATUSES = {"malformed": 400, "too_large": 413, "unsupported_type": 415, "invalid": 422}


def serve(
    app: Dash, most_bytes: int, shapes: Mapping[str, Any], former: Sequence[Callback] = ()
) -> None:
    """Answer the callbacks that `app` has by now, and the `former` ones of a page left open.

    `shapes` has the type of each Store that a callback reads, by its id.
    """
    known = [*_declared(app), *former]
    server: Flask = app.server
    path = f"{app.config.routes_pathname_prefix}_dash-update-component"
    (rule,) = server.url_map.iter_rules(path)
    pages = server.wsgi_app
    always = [*security.headers(), ("Cache-Control", "no-cache"), ("Vary", "Accept-Encoding")]

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # As in Flask, a proxy may double the first slash.
        if f"/{environ['PATH_INFO'].lstrip('/')}" != path or environ["REQUEST_METHOD"] != "POST":
            return pages(environ, start_response)
        # Where the server's log looks for a request's route.
        environ["werkzeug.request"] = SimpleNamespace(url_rule=rule)
        with server.app_context():
            status, body = _answer(environ, known, most_bytes, shapes)
        kind = "application/json" if status is HTTPStatus.OK else "application/problem+json"
        headers = [*always, ("Content-Type", kind)]
        if len(body) >= LEAST_COMPRESSED and _takes_gzip(environ):
            body = gzip.compress(body, COMPRESSION_LEVEL)
            headers.append(("Content-Encoding", "gzip"))
        start_response(f"{status} {status.phrase}", [*headers, ("Content-Length", str(len(body)))])
        return [body]

    server.wsgi_app = application  # type: ignore[method-assign]
    # Dash's own view has no gate, so nothing may reach it.
    server.view_functions[path] = lambda: abort(404)


def _declared(app: Dash) -> Iterator[Callback]:
    for output, entry in app.callback_map.items():
        # One that runs in the browser has no function.
        if "callback" in entry:
            inputs, state = (
                [f"{wire['id']}.{wire['property']}" for wire in entry[part]]
                for part in ("inputs", "state")
            )
            yield Callback(
                entry["callback"].__wrapped__, callback_gate.wires_of(output), inputs, state
            )


def _answer(
    environ: WSGIEnvironment, known: Sequence[Callback], most_bytes: int, shapes: Mapping[str, Any]
) -> tuple[HTTPStatus, bytes]:
    try:
        callback, posted = callback_gate.admit(environ, known, most_bytes, shapes)
        with effort.bounded():
            result = callback.function(*[wire.value for wire in posted.inputs + posted.state])
        return HTTPStatus.OK, _encoded({"multi": True, "response": _changes(posted, result)})
    except Refused as refused:
        return _problem(*refused.args)
    except effort.TooCostly as limit:
        return _problem("too_large", str(limit))
    except Exception as error:
        failures.report(error)
        return _problem("invalid", f"This cannot be drawn. {type(error).__name__}: {error}")


def _changes(posted: Posted, result: Any) -> dict[str, dict[str, Any]]:
    """By id, and then by property."""
    values = result if isinstance(posted.outputs, list) else [result]
    changes: dict[str, dict[str, Any]] = {}
    for wire, value in zip(posted.every_output, values, strict=True):
        if not isinstance(value, NoUpdate):
            changes.setdefault(wire.id, {})[wire.property] = value
    return changes


def _encoded(reply: object) -> bytes:
    try:
        return msgspec.json.encode(reply, enc_hook=Patch.to_plotly_json)
    except UnicodeEncodeError:
        # A typed text can hold half of a surrogate pair, which only an escape can carry.
        return json.dumps(msgspec.to_builtins(reply, enc_hook=Patch.to_plotly_json)).encode()


def _problem(code: str, cause: str) -> tuple[HTTPStatus, bytes]:
    problem = {"status": STATUSES[code], "code": code, "detail": cause[:LONGEST_CAUSE]}
    return HTTPStatus(STATUSES[code]), _encoded(problem)


def _takes_gzip(environ: WSGIEnvironment) -> bool:
    return parse_accept_header(environ.get("HTTP_ACCEPT_ENCODING"))["gzip"] > 0
