"""Admitting a caller to a table, where a guest of its night needs no seat to look on."""

from contextlib import suppress

from gamenight.service.callers import Caller, Role
from gamenight.service.service import Service
from gamenight.sessions.refusals import Forbidden, NotFound, Unauthorized
from gamenight.sessions.table import SPECTATOR, Table, Viewer


def admit(service: Service, caller: Caller, table: Table, joining: bool = False) -> Viewer:
    try:
        return caller.admit_to_table(table)
    except Unauthorized:
        if not _is_guest(service, caller, table, joining):
            raise
    if caller.role is not Role.ANYONE:
        raise Forbidden("This guest has no seat at this table; join it first.")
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
