"""Creating a session, a night or a deck, once however often it is asked for."""

from collections.abc import Iterator

from gamenight.service.commit.committer import Committer
from gamenight.service.commit.writes import Write
from gamenight.service.service import Service
from gamenight.store.batch import ABSENT, Batch, new_revision
from gamenight.store.keys import Kind


def tries(service: Service, kind: Kind, write: Write) -> Iterator[tuple[Batch, int]]:
    """For each try, a batch and the time: the loop's body fills the batch, and sets `write.made`.

    A request that was carried out before gets no try, unless what it made is gone.
    """
    store, key = service.store, service.store.keys(Kind.CREATION, write.id)
    with Committer(store, write.id) as committer:
        while True:
            found, batch = store.read(Kind.CREATION, write.id), Batch()
            if found.data:
                write.recall(found.data)
                if store.revision(kind, write.made) != ABSENT:
                    return
            yield batch, found.now
            batch.guard(key, found.revision)
            batch.put(key, new_revision(), write.receipt())
            batch.expire(found.now + service.retention.receipt, key)
            if committer.commit(batch):
                return
