"""Creating a session, a night or a deck, once however often it is asked for."""

from typing import Protocol

from gamenight.service.backend import Backend
from gamenight.service.callers import Caller, Request
from gamenight.service.tokens import digest, new_secret
from gamenight.sessions.refusals import Unauthorized
from gamenight.store.batch import ABSENT, Batch, new_revision
from gamenight.store.keys import Kind


class Maker(Protocol):
    def __call__(self, batch: Batch, token: str, now: int) -> str:
        """Write the new thing, with this hash of its token, and give its id."""


def require_creator(backend: Backend, caller: Caller) -> None:
    if caller.operator or caller.creator:
        return
    if caller.token is None:
        if backend.settings.create_key:
            raise Unauthorized("Creating needs this server's key, as a bearer token.")
    elif backend.store.revision(Kind.ALIAS, caller.token) == ABSENT:
        raise Unauthorized("That is neither this server's key nor a night's token.")


def create(backend: Backend, kind: Kind, request: Request, make: Maker) -> tuple[str, str]:
    """The new id and its token. A retry makes another only if the first is gone."""
    store = backend.store
    key = store.keys(Kind.CREATION, request.id)

    def decide(batch: Batch) -> tuple[str, str]:
        reading = store.read(Kind.CREATION, request.id)
        if reading.data:
            receipt = request.recognize(reading.data)
            if store.revision(kind, receipt.made) != ABSENT:
                return receipt.made, request.token(receipt.salt)
        salt = new_secret()
        made = make(batch, digest(request.token(salt)), reading.now)
        batch.guard(key, reading.revision)
        batch.put(key, new_revision(), request.receipt(made, salt))
        batch.expire(reading.now + backend.keeping.receipt, key)
        return made, request.token(salt)

    return backend.committer.run(request.id, decide)
