"""Opening and erasing nights."""

from gamenight.nights.night import Night
from gamenight.service.callers import Caller
from gamenight.service.commit import effects, tries
from gamenight.service.commit.writes import Write
from gamenight.service.service import Service
from gamenight.service.snapshots import NightSnapshot
from gamenight.service.tokens import Prefix, new_id
from gamenight.sessions.session import Link
from gamenight.store.keys import Kind


def create(service: Service, write: Write, name: str) -> NightSnapshot:
    for batch, now in tries.to_create(service, Kind.NIGHT, write):
        link = Link(new_id(Prefix.NIGHT), new_id(Prefix.NIGHT_WATCH), write.mint_token())
        service.nights.add(batch, Night(link, name, receipt=write.id), now)
        write.made = link.id
    return service.nights.load(write.made)


def delete(service: Service, night_id: str, caller: Caller) -> None:
    """Its sessions go with it."""
    for batch, before in tries.to_erase(service, night_id, service.nights.load):
        caller.admit_to_owned(before.night.link.token)
        for table in before.tables:
            effects.erase(service, batch, table.session)
        service.nights.erase(batch, before)
        service.announcer.gone(batch, night_id)
