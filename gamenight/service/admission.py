"""Admitting a caller to a table, where its audience and its night's guests need no seat."""

from contextlib import suppress

from gamenight.service.callers import Caller, Role
from gamenight.service.service import Service
from gamenight.sessions.refusals import Forbidden, NotFound, Unauthorized
from gamenight.sessions.table import AUDIENCE, SPECTATOR, Table, Viewer


def admit(service: Service, caller: Caller, table: Table, joining: bool = False) -> Viewer:
    try:
        return caller.admit_to_table(table)
    except Unauthorized:
        if caller.token and service.rooms.has_member(table, caller.token):
            if caller.role not in (Role.ANYONE, Role.AUDIENCE):
                raise Forbidden(
                    "The audience has no seat; join, and use that player's token."
                ) from None
            return AUDIENCE
        if not _is_guest(service, caller, table, joining):
            raise
    if caller.role is not Role.ANYONE:
        raise Forbidden("This guest is neither seated here nor in the audience; join first.")
    return SPECTATOR


def _is_guest(service: Service, caller: Caller, table: Table, joining: bool) -> bool:
    """Where their seat was left or moved, their token has ended for all but coming back."""
    with suppress(NotFound):
        if caller.token and table.session.night:
            night = service.nights.read(table.session.night.id).night
            guest = night.ledger.guests.holding(caller.token)
            card = night.scorecards.get(table.session.link.id)
            if guest and card:
                # The scorecard may be newer than the table, and have a seat that it lacks.
                seats = {player.id for player in table.session.players}
                return joining or not any(
                    p in seats or card.stays[p].left for p in card.seats_of(guest.id)
                )
    return False
