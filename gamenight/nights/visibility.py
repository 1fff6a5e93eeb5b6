"""Where a night's views are made."""

from msgspec.structs import replace

from gamenight.nights import controls, standings
from gamenight.nights.ledger import Ledger
from gamenight.nights.night import Register
from gamenight.nights.views import GuestId, GuestRow, GuestView, NightView, Overview, RoundView
from gamenight.sessions.events import timestamp


def overview(register: Register, ledger: Ledger, now: int, watching: bool) -> Overview:
    """Through a watch id, nothing is shown that would let one join or find a real id."""
    labels, here = ledger.guests.labels(), {guest.id for guest in ledger.guests}
    rows = {name: table.shown(watching) for name, table in ledger.tables.items()}
    seats = {guest: rows[table.row.id].id for guest, table in ledger.seats().items()}
    return Overview(
        id=register.link.shown(watching),
        watch_id=register.link.watch_id,
        code=None if watching else ledger.code,
        name=register.name,
        language=ledger.spoken,
        version=ledger.version,
        now=timestamp(now),
        locked=ledger.locked,
        finished=ledger.finished,
        announcement=ledger.announcement,
        controls=controls.allowed(ledger),
        round=_round(ledger),
        guests=tuple(
            GuestRow(g.id, g.name, labels[g.id], g.resting, g.claimed, seats.get(g.id))
            for g in ledger.guests
        ),
        tables=tuple(
            replace(row, guests=tuple(guest for guest in row.guests if guest in here))
            for row in rows.values()
        ),
        standings=standings.tonight(ledger.guests, labels),
        league=standings.league(ledger.guests, labels),
    )


def guest_views(night: Overview) -> dict[GuestId, GuestView]:
    names: dict[str | None, str | None] = {table.id: table.name for table in night.tables}
    tonight, league = (
        {row.guest: row for row in rows or ()} for rows in (night.standings, night.league)
    )
    return {
        guest.id: GuestView(
            id=guest.id,
            name=guest.name,
            label=guest.label,
            resting=guest.resting,
            table=guest.table,
            table_name=names.get(guest.table),
            round=night.round,
            announcement=night.announcement,
            finished=night.finished,
            standing=tonight.get(guest.id),
            league_standing=league.get(guest.id),
            night_name=night.name,
            language=night.language,
            version=night.version,
            now=night.now,
        )
        for guest in night.guests
    }


def without_tables(night: Overview, version: int) -> NightView:
    return NightView(
        id=night.id,
        watch_id=night.watch_id,
        name=night.name,
        version=version,
        tables=(),
        standings=night.standings,
        code=night.code,
        language=night.language,
        league=night.league,
    )


def _round(ledger: Ledger) -> RoundView | None:
    if not (current := ledger.round):
        return None
    if not any(table.unfinished for table in ledger.round_tables()):
        return RoundView(current.number, current.game, "over", None, None)
    clock = current.clock
    return RoundView(
        number=current.number,
        game=current.game,
        status="playing" if current.started else "seated",
        deadline=None if clock.deadline is None else timestamp(clock.deadline),
        remaining_seconds=None if clock.remaining is None else clock.remaining / 1000,
    )
