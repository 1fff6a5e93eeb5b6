"""Making or erasing a session, a night or a deck, as a `for` loop whose body fills a batch."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from gamenight.service.callers import Caller
from gamenight.service.commit.allowances import Allowance
from gamenight.service.commit.committer import Committer
from gamenight.service.commit.writes import Write
from gamenight.service.service import Service
from gamenight.sessions.refusals import NotFound
from gamenight.store.batch import ABSENT, Batch, new_revision
from gamenight.store.keys import Kind

Stored = TypeVar("Stored")


def to_create(service: Service, kind: Kind, write: Write) -> Iterator[tuple[Batch, int]]:
    """Each try's batch and time. The body sets `write.made`.

    A request that was carried out before gets no try, unless what it made is gone.
    """
    store, key = service.store, service.store.keys(Kind.CREATION, write.id)
    allowance = write.allowance(service)
    with Committer(store, write.id, allowance) as committer:
        while True:
            found, batch = store.read(Kind.CREATION, write.id), Batch()
            if found.data:
                if not committer.confirm(key, "revision", found.revision):
                    continue
                write.recall(found.data)
                if store.revision(kind, write.made) != ABSENT:
                    return
            allowance.require_room()
            yield batch, found.now
            batch.guard(key, found.revision)
            batch.put(key, new_revision(), write.receipt())
            batch.expire(found.now + service.retention.receipt, key)
            if committer.commit(batch):
                return


def to_erase(
    service: Service, kind: Kind, name: str, caller: Caller, load: Callable[[str], Stored]
) -> Iterator[tuple[Batch, Stored]]:
    """Each try's batch, and the thing as it is. If it goes between two tries, that is success."""
    with Committer(service.store, name, Allowance(service, caller, exempt=True)) as committer:
        before = load(name)
        while True:
            yield (batch := Batch(frees_memory=True)), before
            if committer.commit(batch):
                return
            try:
                before = load(name)
            except NotFound:
                if committer.confirm(service.store.keys(kind, name), "revision", ABSENT):
                    return
