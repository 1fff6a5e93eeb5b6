"""Every call that we make to Redis, but for subscriptions. Stored data is opaque here."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import msgspec
import structlog
from msgspec import Struct
from redis import ConnectionError, RedisError, ResponseError, TimeoutError

from gamenight.settings import Settings
from gamenight.store.batch import ABSENT, Batch
from gamenight.store.clock import RedisClock, ticks
from gamenight.store.connection import connect
from gamenight.store.errors import StoreRefused, StoreUnreachable
from gamenight.store.keys import Keys, Kind
from gamenight.store.scripts import Script

Arguments = ParamSpec("Arguments")
Reply = TypeVar("Reply")

log = structlog.get_logger()


class Readout(Struct, frozen=True):
    """A record, and what else was true when it was read. A missing one has no `data`."""

    now: int
    revision: str
    data: bytes | None
    receipt: bytes | None
    # Stretches with no heartbeat: the last one that was recorded, and the one since the last beat.
    gaps: tuple[tuple[int, int], ...]


class Lease(Struct, frozen=True):
    """Those that are due, and how long it is until another is."""

    due: list[str]
    seconds_to_next: float


def _translated(call: Callable[Arguments, Reply]) -> Callable[Arguments, Reply]:
    @wraps(call)
    def translate(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Reply:
        try:
            return call(*args, **kwargs)
        except RedisError as error:
            log.warning("redis_failed", call=call.__name__, error=type(error).__name__)
            silent = isinstance(error, ConnectionError | TimeoutError)
            raise (StoreUnreachable if silent else StoreRefused)(str(error)) from error

    return translate


def _packed(batches: Sequence[Batch]) -> bytes:
    parts = []
    for batch in batches:
        batch.seal()
        guards = [(*where, value) for where, value in batch.guards.items()]
        parts.append((batch.writes, batch.news, guards, batch.ceilings, batch.sizes, batch.period))
    return msgspec.msgpack.encode(parts)


class Store:
    def __init__(self, settings: Settings) -> None:
        self.client: Any = connect(settings)
        self.keys = Keys(settings.key_prefix)
        self.clock = RedisClock()
        self._read, self._commit, self._lease, self._beat, self._count = (
            Script(self.client, name) for name in ("read", "commit", "lease", "beat", "count")
        )
        self._lengths = Script(self.client, "lengths")
        self._erase = Script(self.client, "commit", "flags=allow-oom")

    @_translated
    def read(self, kind: Kind, name: str, receipt: str = "") -> Readout:
        keys = self.keys(kind, name), self.keys(Kind.RECEIPTS, name), self.keys.heartbeat
        asked = ticks()
        now, revision, data, found, beat, gap_from, gap_to = self._read(keys, (receipt,))
        self.clock.correct(now, asked)
        gaps = ((gap_from, gap_to), (beat, now)) if beat else ()
        return Readout(now, revision.decode() if revision else ABSENT, data, found, gaps)

    @_translated
    def commit(self, batch: Batch) -> bool:
        """False if something that the batch presumes is untrue, and nothing was written."""
        script = self._erase if batch.frees_memory else self._commit
        return bool(script((), (_packed([batch]),))[0])

    @_translated
    def commit_each(self, batches: Sequence[Batch]) -> list[bool]:
        """In order, with one sync to disk. Each stands or falls by itself."""
        return [*map(bool, self._commit((), (_packed(batches),)))]

    def holds(self, batch: Batch) -> bool:
        """Whether its guards still hold. Nothing is written."""
        check = Batch(frees_memory=True)
        check.guards = batch.guards
        return self.commit(check)

    @_translated
    def ping(self) -> None:
        self.client.ping()

    @_translated
    def now(self) -> int:
        seconds, micros = self.client.time()
        return int(seconds * 1000 + micros // 1000)

    @_translated
    def vitals(self) -> dict[str, float]:
        asks = self.client.pipeline(transaction=False)
        asks.time().llen(self.keys.queue)
        for key in (self.keys.deadlines, self.keys.waiting, self.keys.held):
            asks.zcard(key).zrange(key, 0, 0, withscores=True)
        (seconds, micros), jobs, timers, first, waiting, first_waiting, held, _ = asks.execute()

        def overdue(due: list[tuple[bytes, float]]) -> float:
            return float(max(seconds + micros / 1e6 - due[0][1] / 1000, 0)) if due else 0

        found = {"timers": timers, "timer_overdue_seconds": overdue(first), "queue_depth": jobs}
        found |= {"webhooks": waiting + held, "webhook_overdue_seconds": overdue(first_waiting)}
        # A managed Redis may not allow INFO.
        with suppress(ResponseError):
            memory = self.client.info("memory")
            found["redis_used_bytes"] = memory.get("used_memory", 0)
            found["redis_max_bytes"] = memory.get("maxmemory", 0)
        return found

    @_translated
    def field(self, kind: Kind, name: str, field: str) -> bytes | None:
        found: bytes | None = self.client.hget(self.keys(kind, name), field)
        return found

    def revision(self, kind: Kind, name: str) -> str:
        return (self.field(kind, name, "revision") or b"").decode()

    @_translated
    def fields(self, kind: Kind, name: str, *fields: str) -> tuple[int, list[bytes | None]]:
        """Redis's time, and these fields as of one instant."""
        asks = self.client.pipeline(transaction=False)
        (seconds, micros), found = asks.time().hmget(self.keys(kind, name), fields).execute()
        return seconds * 1000 + micros // 1000, found

    @_translated
    def all_fields(self, kind: Kind, name: str) -> dict[str, bytes]:
        found = self.client.hgetall(self.keys(kind, name))
        return {field.decode(): value for field, value in found.items()}

    @_translated
    def hashes(self, kind: Kind, names: Sequence[str], *fields: str) -> list[dict[str, bytes]]:
        """Each of these, whole or with only the `fields` that it has, in one exchange."""
        pipeline = self.client.pipeline(transaction=False)
        for key in (self.keys(kind, name) for name in names):
            pipeline.hmget(key, fields) if fields else pipeline.hgetall(key)
        if fields:
            return [
                {f: v for f, v in zip(fields, got, strict=True) if v} for got in pipeline.execute()
            ]
        return [{field.decode(): v for field, v in got.items()} for got in pipeline.execute()]

    @_translated
    def size(self, kind: Kind, name: str) -> int:
        return int(self.client.hlen(self.keys(kind, name)))

    @_translated
    def records(self, kind: Kind, names: Sequence[str]) -> dict[str, tuple[str, bytes]]:
        """The revision and the data of each of these records that exists, in one exchange."""
        pipeline = self.client.pipeline(transaction=False)
        for name in names:
            pipeline.hmget(self.keys(kind, name), "revision", "data")
        found = zip(names, pipeline.execute(), strict=True)
        return {name: (revision.decode(), data) for name, (revision, data) in found if data}

    @_translated
    def values(self, kind: Kind, name: str) -> list[bytes]:
        return list(self.client.hvals(self.keys(kind, name)))

    @_translated
    def items(self, kind: Kind, name: str, skip: int, count: int) -> list[bytes]:
        return list(self.client.lrange(self.keys(kind, name), skip, skip + count - 1))

    @_translated
    def item_of_each(self, kind: Kind, places: Mapping[str, int]) -> dict[str, bytes]:
        """From each of these lists that has one at that place, in one exchange."""
        pipeline = self.client.pipeline(transaction=False)
        for name, place in places.items():
            pipeline.lindex(self.keys(kind, name), place)
        return {name: item for name, item in zip(places, pipeline.execute(), strict=True) if item}

    @_translated
    def lengths(self, kind: Kind, names: Sequence[str]) -> list[int]:
        return list(self._lengths([self.keys(kind, name) for name in names], ()))

    @_translated
    def names(self, kind: Kind) -> set[str]:
        """By scanning, since an index would outlive the keys that expire."""
        start = self.keys(kind, "")
        found: Iterator[bytes] = self.client.scan_iter(f"{start}*", count=2000)
        return {key.decode().removeprefix(start) for key in found}

    @_translated
    def lease(self, key: str, limit: int, milliseconds: int, into: str | None = None) -> Lease:
        due, wait = self._lease([key, into] if into else [key], (limit, milliseconds))
        return Lease([name.decode() for name in due], math.inf if wait is None else wait / 1000)

    @_translated
    def put_off(self, name: str, until: int) -> None:
        self.client.zadd(self.keys.deadlines, {name: until}, xx=True)

    @_translated
    def beat(self, gap_milliseconds: int) -> None:
        asked = ticks()
        self.clock.correct(self._beat([self.keys.heartbeat], (gap_milliseconds,)), asked)

    @_translated
    def count(self, name: str, hits: int, window_milliseconds: int) -> tuple[int, int]:
        """The hits in the current window, and its time left."""
        count, left = self._count([self.keys(Kind.RATE, name)], (hits, window_milliseconds))
        return count, left
