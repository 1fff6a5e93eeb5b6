"""A night's guests."""

import msgspec
from flask import Response
from msgspec.structs import replace

from gamenight.nights.doors import Arrival
from gamenight.nights.views import GuestView
from gamenight.service import queries
from gamenight.service.callers import Role
from gamenight.service.commands import erasure, guests
from gamenight.service.commands.guests import GuestChange
from gamenight.service.commit.night_loop import run
from gamenight.service.snapshots import NightSnapshot
from gamenight_api.current import caller, service, token_given_by, write
from gamenight_api.operations import Blueprint, Trait
from gamenight_api.replies import Arrived, NewToken, cacheable, no_content, reply
from gamenight_api.schemas.nights import GuestChangeSchema, NewGuestSchema
from gamenight_api.streaming import streams

blueprint = Blueprint("Guests", __name__, description="One person, for a whole night.")

_SEATING = ("table_full", "wrong_phase", "locked", "removed", "session_full", "deck_too_small")


@blueprint.post("/nights/<night_id>/guests")
@blueprint.operation(Role.ANYONE, "name_taken", "locked", "night_full", "removed")
@blueprint.arguments(NewGuestSchema)
@blueprint.response(201, "Arrived")
def join_night(arrival: Arrival, night_id: str) -> Response:
    """Join a night as a guest, or add one as its host.

    The token is also the guest's player's token wherever they are seated. At the night's other
    tables it is a spectator's, and may join. During a round, a newcomer is seated at its smallest
    table with room, or else waits for the next.

    A name that the host adds, with the night's token, goes to whoever gives it first, with a new
    token. That ends once the token that the host was given is used to move, join or `PATCH`. A seat
    that was taken by a table's own code keeps its own token, and refuses the guest's.

    A guest who sends their own token, which may be from the night before, is woken, renamed and
    seated as a latecomer, and gets that token back: to reconnect, `GET` the guest instead. One who
    has lost it gets `name_taken`, and needs the host to move them to a new phone.
    """
    arriving = write(arrival)
    guest = guests.arrive(service(), night_id, arriving, arrival)
    return reply(Arrived(guest, token_given_by(arriving)), 201)


@blueprint.get("/nights/<night_id>/guests/<guest_id>")
@blueprint.operation(Role.GUEST, Trait.TAGGED)
@blueprint.response(200, "GuestView")
def get_guest(night_id: str, guest_id: str) -> Response:
    """Get a guest's table and standing."""
    sight, guest_id = queries.guest(service(), night_id, guest_id, caller())
    view = sight.snapshot.guest(guest_id, sight.watching)
    return cacheable(msgspec.json.encode(view), replace(view, now=""))


@blueprint.get("/nights/<night_id>/guests/<guest_id>/stream")
@blueprint.operation(Role.GUEST, Trait.STREAM)
@blueprint.response(200, "GuestView")
def stream_guest(night_id: str, guest_id: str) -> Response:
    """Stream a guest's table and standing.

    As a session's stream, with `data: <GuestView>`, and only when that changes. Follow the `table`
    that it names with the same token. That table answers 401 once their seat is left or moved; the
    token still works here, and joining again takes a seat that left back. This stream closes when
    they are moved, erased (401 on reconnecting) or merged away (404).
    """
    streams.require_capacity(service())
    asker = caller()
    sight, guest_id = queries.guest(service(), night_id, guest_id, asker)
    watching = sight.watching
    shown: GuestView | None = None

    def show(night: NightSnapshot) -> bytes | None:
        nonlocal shown
        asker.admit_to_night(night.register.link, night.tokens).own(guest_id)
        view = night.guest(guest_id, watching)
        was, shown = shown, replace(view, version=0, now="")
        return None if shown == was else msgspec.json.encode(view)

    return streams.stream(*service().subjects.follow_night(sight.night_id), show)


@blueprint.patch("/nights/<night_id>/guests/<guest_id>")
@blueprint.operation(Role.GUEST, Trait.COSTLY, *_SEATING, "name_taken", "sat_together")
@blueprint.arguments(GuestChangeSchema)
@blueprint.response(200, "GuestView")
def update_guest(change: GuestChange, night_id: str, guest_id: str) -> Response:
    """Rename a guest, rest, wake or seat them, or merge them into another."""
    changing = write()
    after = run(service(), night_id, guests.ChangeGuest(guest_id, change, changing), changing)
    return reply(after.guest(changing.made))


@blueprint.delete("/nights/<night_id>/guests/<guest_id>")
@blueprint.operation(Role.OWNER, Trait.COSTLY)
@blueprint.response(204)
def erase_guest(night_id: str, guest_id: str) -> Response:
    """Erase a guest at every table.

    It is `erase` at each table where they have been. Their results stay in the standings and the
    league, under a neutral name. Their token ends, and their `guest` string cannot join again.
    """
    run(service(), night_id, erasure.EraseGuest(guest_id, caller()), write())
    return no_content()


@blueprint.post("/nights/<night_id>/guests/<guest_id>/token")
@blueprint.operation(Role.OWNER, Trait.COSTLY)
@blueprint.response(201, "NewToken")
def replace_guest_token(night_id: str, guest_id: str) -> Response:
    """Move a guest to a new phone, at every table.

    Their old token, and those of their seats, stop working.
    """
    giving = write()
    guests.move(service(), night_id, giving, guest_id)
    return reply(NewToken(giving.token), 201)
