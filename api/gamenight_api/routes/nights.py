"""Nights."""

from flask import Response
from msgspec import Raw

from gamenight.nights import recaps
from gamenight.service import queries
from gamenight.service.callers import Role
from gamenight.service.commands import nights
from gamenight_api import spreadsheets
from gamenight_api.current import caller, service, write
from gamenight_api.operations import Blueprint, Trait
from gamenight_api.replies import CreatedNight, cacheable, no_content, reply
from gamenight_api.schemas.queries import RecapQuery
from gamenight_api.schemas.setup import NewNightSchema
from gamenight_api.streaming import streams

blueprint = Blueprint("Nights", __name__, description="Many sessions, with shared standings.")


@blueprint.post("/nights")
@blueprint.operation(Role.CREATOR)
@blueprint.arguments(NewNightSchema)
@blueprint.response(201, "CreatedNight")
def create_night(body: dict[str, str]) -> Response:
    """Open a night.

    Its token adds sessions to it, with `night`, and is host of them all.
    """
    creation = write(body)
    snapshot = nights.create(service(), creation, body["name"])
    return reply(CreatedNight(Raw(snapshot.view(watching=False)), creation.token), 201)


@blueprint.get("/nights/<night_id>")
@blueprint.operation(Role.ANYONE, Trait.TAGGED)
@blueprint.response(200, "NightView")
def get_night(night_id: str) -> Response:
    """Get a night's tables and standings."""
    snapshot, watching = queries.night(service(), night_id, caller())
    view = snapshot.view(watching)
    versions = [(table.session.link.id, table.session.version) for table in snapshot.tables]
    return cacheable(view, snapshot.record_revision, snapshot.version, versions, watching)


@blueprint.get("/nights/<night_id>/stream")
@blueprint.operation(Role.ANYONE, Trait.STREAM, "rate_limited")
@blueprint.response(200, "NightView")
def stream_night(night_id: str) -> Response:
    """Stream a night.

    As a session's stream, with `data: <NightView>`.
    """
    streams.require_room(service())
    snapshot, watching = queries.night(service(), night_id, caller())
    follower, first = service().subjects.follow_night(snapshot.night.link.id)
    return streams.stream(follower, first, lambda night: night.view(watching))


@blueprint.get("/nights/<night_id>/recap")
@blueprint.operation(Role.ANYONE, Trait.CSV)
@blueprint.arguments(RecapQuery, location="query")
@blueprint.response(200, "NightRecap")
def get_night_recap(query: dict[str, str], night_id: str) -> Response:
    """Get a night with the recap of each of its games."""
    snapshot, watching = queries.night(service(), night_id, caller())
    games = queries.histories(service(), snapshot)
    if query["format"] == "csv":
        language = query.get("language")
        return spreadsheets.download("night", *recaps.rows(games, language), language)
    return reply(recaps.recap(snapshot.shown(watching), games, watching))


@blueprint.delete("/nights/<night_id>")
@blueprint.operation(Role.OWNER)
@blueprint.response(204)
def delete_night(night_id: str) -> Response:
    """Erase a night, and all its sessions."""
    nights.delete(service(), night_id, caller())
    return no_content()
