"""The security headers of every reply."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from flask import Flask, Response

from gamenight_dashboard.addresses import addresses

HEADERS = {
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    # A page's path holds a session's id or code, which is the right to watch or join.
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def install(app: Flask) -> None:
    app.after_request(_add_headers)


def headers() -> list[tuple[str, str]]:
    return [*HEADERS.items(), ("Content-Security-Policy", content_policy())]


def content_policy(script_hashes: Iterable[str] = (), *, inline_styles: bool = False) -> str:
    """Our own origin and the API, and no inline script but those named by hash."""
    api = urlsplit(addresses().api)
    sources = {
        "default-src": ["'self'"],
        "script-src": ["'self'", *script_hashes],
        "style-src": ["'self'", *(["'unsafe-inline'"] if inline_styles else [])],
        "img-src": ["'self'", "data:"],
        "connect-src": ["'self'", *([f"{api.scheme}://{api.netloc}"] if api.netloc else [])],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
    return "; ".join(" ".join([name, *allowed]) for name, allowed in sources.items())


def _add_headers(response: Response) -> Response:
    for name, value in headers():
        response.headers.setdefault(name, value)
    return response
