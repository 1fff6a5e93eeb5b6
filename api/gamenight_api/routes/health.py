"""The probes."""

from flask import Blueprint

from gamenight.service.errors import Overloaded
from gamenight_api.current import service

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def healthz() -> dict[str, str]:
    """The process lives."""
    return {"status": "ok"}


@blueprint.get("/readyz")
def readyz() -> dict[str, str]:
    """The process takes requests, and Redis answers. A full Redis can still be read and erased."""
    if service().stopping:
        raise Overloaded("This process is stopping.")
    if not service().is_open():
        raise Overloaded("This process has no room for more connections.")
    service().store.ping()
    return {"status": "ok"}
