"""Where the pages and the API are, as a browser must name them."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

from flask import current_app


@dataclass(frozen=True)
class Addresses:
    public_url: str | None = None
    api_url: str | None = None

    @cached_property
    def base(self) -> str:
        """The path that every page is under: empty, or like `/party`."""
        return urlsplit(self.public_url or "").path.rstrip("/")

    @cached_property
    def api(self) -> str:
        """The API's root, up to its version."""
        root = (self.api_url or self.base).rstrip("/").removesuffix("/api/v1")
        return f"{root}/api/v1"

    def public(self, path: str, origin: str) -> str:
        """A page's address for another device; `origin` serves where none is configured."""
        return (self.public_url or origin).rstrip("/") + path


def addresses() -> Addresses:
    """The addresses of the app that is serving this request."""
    found: Addresses = current_app.config["ADDRESSES"]
    return found
