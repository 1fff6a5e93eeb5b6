"""Nights."""

from typing import Any

from flask import Response
from msgspec import Raw
from msgspec.structs import replace

from gamenight.nights import recaps
from gamenight.nights.controls import NightControl
from gamenight.nights.rounds import RoundSetup
from gamenight.service import queries
from gamenight.service.callers import Role
from gamenight.service.commands import night_controls, nights, rounds
from gamenight.service.commit.limits import guessing_code
from gamenight.service.commit.night_loop import run
from gamenight.service.oversight import lists
from gamenight.service.oversight.pages import Search
from gamenight_api import spreadsheets
from gamenight_api.current import address, caller, service, write
from gamenight_api.operations import Blueprint, Trait
from gamenight_api.replies import CreatedNight, NightPage, cacheable, long_reply, no_content, reply
from gamenight_api.schemas import unions
from gamenight_api.schemas.nights import NewNightSchema, NewRoundSchema, NightChangeSchema
from gamenight_api.schemas.queries import NightRecapQuery, NightsQuery
from gamenight_api.streaming import streams

blueprint = Blueprint("Nights", __name__, description="A room of guests, who play at many tables.")

_CANNOT_START = ("too_few_players", "bad_teams", "deck_too_small")


@blueprint.post("/nights")
@blueprint.operation(Role.CREATOR, Trait.COSTLY, "not_found", "forbidden")
@blueprint.arguments(NewNightSchema)
@blueprint.response(201, "CreatedNight")
def create_night(body: dict[str, Any]) -> Response:
    """Open a night.

    Its token seats its rounds, adds sessions to it with `night`, and is host of them all.

    One that `follows` another starts with its 300 latest guests, who keep their tokens and rest
    until they come, and with the riddles that they have heard. Its `league` is a copy of the totals
    so far, plus its own.
    """
    creation = write(body)
    whole = nights.create(service(), creation, **body)
    return reply(CreatedNight(Raw(whole.view(watching=False)), creation.token), 201)


@blueprint.get("/nights")
@blueprint.operation(Role.OPERATOR, Trait.COSTLY)
@blueprint.arguments(NightsQuery, location="query")
@blueprint.response(200, "NightPage")
def list_nights(query: dict[str, Any]) -> Response:
    """List every night.

    `q` reads every stored night, and `order=bytes` their sessions too, unless `in_play` is given.
    """
    page, listed = lists.nights(service(), Search(**query))
    return reply(NightPage(listed, page.next, page.total))


@blueprint.get("/night-codes/<night_code>")
@blueprint.operation(Role.ANYONE)
@blueprint.response(200, "Overview")
def find_night(night_code: str) -> Response:
    """Find a night by its code.

    A night's code is six letters, in any case.
    """
    with guessing_code(service(), address()):
        return reply(queries.night_by_code(service(), night_code, caller()).snapshot.view())


@blueprint.get("/nights/<night_id>/overview")
@blueprint.operation(Role.ANYONE, Trait.TAGGED)
@blueprint.response(200, "Overview")
def get_overview(night_id: str) -> Response:
    """Get a night's guests, current tables and standings."""
    sight = queries.night(service(), night_id, caller())
    shown = sight.snapshot.overview(sight.watching)
    return cacheable(sight.snapshot.view(sight.watching), replace(shown, now=""))


@blueprint.get("/nights/<night_id>/overview/stream")
@blueprint.operation(Role.ANYONE, Trait.STREAM)
@blueprint.response(200, "Overview")
def stream_overview(night_id: str) -> Response:
    """Stream a night's overview.

    As a session's stream, with `data: <Overview>`. A move that changes none of it sends nothing.
    """
    streams.require_capacity(service())
    sight = queries.night(service(), night_id, caller())
    watching = sight.watching
    follower, first = service().subjects.follow_night(sight.night_id)
    return streams.stream(follower, first, lambda night: night.view(watching))


@blueprint.patch("/nights/<night_id>")
@blueprint.operation(Role.OWNER)
@blueprint.arguments(NightChangeSchema)
@blueprint.response(200, "Overview")
def update_night(body: dict[str, str], night_id: str) -> Response:
    """Change a night's name or language."""
    return reply(run(service(), night_id, nights.Configure(**body), write()).view())


@blueprint.post("/nights/<night_id>/rounds")
@blueprint.operation(
    Role.OWNER, Trait.COSTLY, *_CANNOT_START, "round_in_play", "night_full", "wrong_phase"
)
@blueprint.arguments(NewRoundSchema)
@blueprint.response(201, "Overview")
def seat_round(setup: RoundSetup, night_id: str) -> Response:
    """Seat everyone for a round.

    It makes tables in the lobby, whose sizes differ by one at most, and seats each guest who is
    neither resting nor in a game under way. It deletes the lobbies of earlier rounds; if no game of
    the last one started, this one takes its number. The night's `start` then starts them all.
    A lobby that was added by hand stays, and waits while the round has any of its
    guests. A rematch stays in its round, without those who rest or sit elsewhere.
    """
    return reply(run(service(), night_id, rounds.SeatRound(setup), write(setup)).view(), 201)


@blueprint.post("/nights/<night_id>/controls")
@blueprint.operation(
    Role.OWNER,
    Trait.COSTLY,
    *_CANNOT_START,
    "too_many_players",
    "session_full",
    "wrong_phase",
    "locked",
)
@blueprint.arguments(unions.NightControl)
@blueprint.response(200, "Overview")
def send_night_control(control: NightControl, night_id: str) -> Response:
    """Send a control to the whole night.

    `start`, `pause`, `resume` and `end` act on every table that allows it, and are refused if none
    does. Busy tables get it a few at a time, so after a 503 some may have had it: retry.
    """
    command = night_controls.command_for(control)
    return reply(run(service(), night_id, command, write(control)).view())


@blueprint.get("/nights/<night_id>")
@blueprint.operation(Role.ANYONE, Trait.COSTLY, Trait.TAGGED)
@blueprint.response(200, "NightView")
def get_night(night_id: str) -> Response:
    """Get a night with the whole of every session."""
    whole, watching = queries.whole_night(service(), night_id, caller())
    versions = [(table.session.link.id, table.session.version) for table in whole.tables]
    return cacheable(whole.shown(watching), whole.version, whole.night.version, versions, watching)


@blueprint.get("/nights/<night_id>/stream")
@blueprint.operation(Role.ANYONE, Trait.COSTLY, Trait.STREAM)
@blueprint.response(200, "NightView")
def stream_night(night_id: str) -> Response:
    """Stream a night with the whole of every session.

    As a session's stream, with `data: <NightView>`. It grows with the games played; the overview's
    does not.
    """
    streams.require_capacity(service())
    sight = queries.night(service(), night_id, caller())
    watching = sight.watching
    follower, first = service().subjects.follow_whole_night(sight.night_id)
    return streams.stream(follower, first, lambda whole: whole.view(watching))


@blueprint.get("/nights/<night_id>/recap")
@blueprint.operation(Role.ANYONE, Trait.COSTLY, Trait.CSV)
@blueprint.arguments(NightRecapQuery, location="query")
@blueprint.response(200, "NightRecap")
def get_night_recap(query: dict[str, str], night_id: str) -> Response:
    """Get a night with the recap of each of its games.

    The `league` sheet of a night that follows none is its standings.
    """
    whole, watching = queries.whole_night(service(), night_id, caller())
    language, sheet = query.get("language"), query["sheet"]
    if query["format"] == "csv" and sheet != "turns":
        night = whole.night.overview(watching)
        rows = (night.league if sheet == "league" else None) or night.standings
        return spreadsheets.download(f"{sheet}-recap", *recaps.ranking(rows), language)
    games = queries.histories(service(), whole)
    if query["format"] == "csv":
        columns, turns = recaps.columns(whole.started, language), recaps.rows(games, language)
        return spreadsheets.download("night-recap", columns, turns, language)
    return long_reply(recaps.recap(whole.shown(watching), games, watching))


@blueprint.delete("/nights/<night_id>")
@blueprint.operation(Role.OWNER, Trait.COSTLY)
@blueprint.response(204)
def delete_night(night_id: str) -> Response:
    """Erase a night, its guests and all its sessions."""
    nights.delete(service(), night_id, caller())
    return no_content()
