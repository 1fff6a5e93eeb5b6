"""The writes of one commit."""

import secrets
from collections.abc import Iterable
from typing import NamedTuple, Protocol

ABSENT = ""


def new_revision() -> str:
    """Random, because a failover can give two different states the same version."""
    return secrets.token_hex(8)


class Pending(Protocol):
    """A record that several steps of one commit may change, and that is written once, last."""

    def write(self, batch: "Batch") -> None: ...


class News(NamedTuple):
    """Writes that are made only if the hash `listeners` has fields: see commit.lua."""

    listeners: str
    followed: str
    waiting: str
    channel: str
    log: str
    now: str


class Tab(NamedTuple):
    """A batch with no meter leaves its `size` owing. Any other pays up, with the `deposit`."""

    size: int = 0
    deposit: int = 0


class Batch:
    """Writes that are made together, and only if all that they presume still holds."""

    def __init__(self, frees_memory: bool = False) -> None:
        # By hash and field, the value that it must have.
        self.guards: dict[tuple[str, str], str] = {}
        # Counters, and the values that they must be below.
        self.ceilings: dict[str, int] = {}
        # Hashes, and the sizes that they must be below.
        self.sizes: dict[str, int] = {}
        # Redis's time must be in this range.
        self.period: tuple[int, int] | None = None
        self.writes: list[tuple[str, ...]] = []
        self.news: list[News] = []
        self.pending: dict[str, Pending] = {}
        # Erasing has to work on a full Redis.
        self.frees_memory = frees_memory
        # Someone will be told that it is stored, so the replicas that are asked for must have it.
        self.acknowledged = False
        # Counters of the bytes that it adds, and their windows.
        self.meters: dict[str, int] = {}
        # The bytes of the cards that it stores, which no move does.
        self.bulk = 0
        # By hash.
        self.tabs: dict[str, Tab] = {}

    def guard(self, key: str, revision: str) -> None:
        """A second change to a record builds on the first, whose guard stands."""
        self.guards.setdefault((key, "revision"), revision)

    def is_guarded(self, key: str) -> bool:
        return (key, "revision") in self.guards

    def guard_field(self, key: str, field: str, value: str) -> None:
        self.guards[key, field] = value

    def guard_unset(self, key: str, field: str) -> None:
        self.guard_field(key, field, ABSENT)

    def seal(self) -> None:
        while self.pending:
            self.pending.popitem()[1].write(self)

    def keys(self) -> list[str]:
        """All that it reads or writes, which a script has to declare."""
        named = {key for key, _ in self.guards}
        named.update(self.ceilings, self.sizes, self.meters, self.tabs)
        for command, *arguments in self.writes:
            if command != "PUBLISH":
                named.update(arguments if command == "DEL" else arguments[:1])
        for news in self.news:
            named.update((news.listeners, news.followed, news.waiting))
        return [*named]

    def count(self, key: str, most: int, window_milliseconds: int) -> None:
        """Count one hit as count.lua does, and write nothing if it is one too many."""
        self.ceilings[key] = most
        self.writes.append(("INCR", key))
        self.expire_within(window_milliseconds, key)

    def put(self, key: str, revision: str, data: str = "") -> None:
        self.writes.append(("HSET", key, "revision", revision, "data", data))

    def set_field(self, key: str, field: str, value: str) -> None:
        self.writes.append(("HSET", key, field, value))

    def set_fields(self, key: str, fields: Iterable[str], value: str) -> None:
        self.writes.append(("HSET", key, *(word for field in fields for word in (field, value))))

    def delete_field(self, key: str, field: str) -> None:
        self.writes.append(("HDEL", key, field))

    def increment(self, key: str, field: str) -> None:
        self.writes.append(("HINCRBY", key, field, "1"))

    def append(self, key: str, *items: str) -> None:
        self.writes.append(("RPUSH", key, *items))

    def set_item(self, key: str, index: int, item: str) -> None:
        self.writes.append(("LSET", key, str(index), item))

    def schedule(self, key: str, member: str, at: int | None) -> None:
        self.writes.append(("ZREM", key, member) if at is None else ("ZADD", key, str(at), member))

    def drop_before(self, key: str, at: int) -> None:
        self.writes.append(("ZREMRANGEBYSCORE", key, "-inf", f"({at}"))

    def expire(self, at: int, *keys: str) -> None:
        when = str(at)
        self.writes.extend(("PEXPIREAT", key, when) for key in keys)

    def keep(self, until: int, *keys: str) -> None:
        """Put off the expiry of keys that others may need for longer still."""
        when = str(until)
        self.writes.extend(("PEXPIREAT", key, when, "GT") for key in keys)

    def delete(self, *keys: str) -> None:
        self.writes.append(("DEL", *keys))

    def shorten(self, until: int, *keys: str) -> None:
        when = str(until)
        self.writes.extend(("PEXPIREAT", key, when, "LT") for key in keys)

    def expire_within(self, milliseconds: int, key: str) -> None:
        self.writes.append(("PEXPIRE", key, str(milliseconds), "LT"))

    def publish(self, channel: str, message: str) -> None:
        self.writes.append(("PUBLISH", channel, message))
