"""Applying a shorter GAMENIGHT_KEEP_DAYS to what is already stored. Doing it twice does nothing."""

from contextlib import suppress

import msgspec

from gamenight.service.commit import effects
from gamenight.service.errors import UnreadableRecord
from gamenight.service.records import envelope
from gamenight.service.service import Service
from gamenight.sessions.refusals import NotFound
from gamenight.store.batch import Batch
from gamenight.store.keys import Kind

KEYS_A_COMMIT = 500


def shorten(service: Service) -> int:
    """How many keys would have been kept for too long. Unless some would, it changes nothing."""
    store, kept = service.store, service.retention.used
    expiries = store.expiries()
    latest = store.now() + kept
    late = [key for key, at in expiries.items() if at > latest and key[0] is not Kind.RATE]
    if not late:
        return 0
    # Nights go by their sessions' logs, so they come first. Then the oldest: if this is cut short,
    # the newest are left to show that it has to go on.
    for kind, name in sorted(expiries, key=lambda key: (key[0] is not Kind.NIGHT, expiries[key])):
        batch, at = Batch(frees_memory=True), expiries[kind, name]
        with suppress(NotFound, UnreadableRecord, msgspec.DecodeError):
            match kind:
                case Kind.SESSION:
                    _shorten_session(service, batch, name, at)
                case Kind.NIGHT:
                    service.nights.shorten(batch, name)
                case Kind.DECK:
                    service.decks.shorten(batch, name, at)
            # A clash is a change, which has given it a new expiry.
            if batch.writes:
                store.commit(batch)
    # Whatever does not tell its age, or is shared, is kept as if it had just been used.
    for first in range(0, len(late), KEYS_A_COMMIT):
        batch = Batch(frees_memory=True)
        for kind, name in late[first : first + KEYS_A_COMMIT]:
            batch.expire_within(kept, store.keys(kind, name))
        store.commit(batch)
    return len(late)


def _shorten_session(service: Service, batch: Batch, session_id: str, expiry: int) -> None:
    """One that is overdue is erased, which frees its deck's cards too."""
    found = service.store.read(Kind.SESSION, session_id)
    changed = service.sessions.changed([session_id]).get(session_id)
    if not found.data or changed is None or (until := changed + service.retention.used) >= expiry:
        return
    session = envelope.decode_session(found.data)
    batch.guard(service.store.keys(Kind.SESSION, session_id), found.revision)
    if until <= found.now:
        effects.erase(service, batch, session)
    else:
        service.sessions.shorten(batch, session, until)
