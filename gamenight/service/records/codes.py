"""The codes of sessions and nights, which their length tells apart."""

from gamenight.service.tokens import new_code
from gamenight.store.batch import ABSENT, Batch
from gamenight.store.keys import Kind
from gamenight.store.store import Store


def claim(store: Store, batch: Batch, wanted: str, holder: str = ABSENT) -> str:
    """`wanted` if it is free or is the holder's, and else a new one as long."""
    code = wanted
    while True:
        key, taken = store.keys(Kind.CODE, code), store.revision(Kind.CODE, code)
        if taken in (ABSENT, holder) and not batch.is_guarded(key):
            batch.guard(key, taken)
            return code
        code = new_code(len(wanted))


def holder_of(store: Store, typed: str) -> str:
    return store.revision(Kind.CODE, typed.strip().upper())
