"""Fanning one subscription out to a process's streams."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from gamenight.sessions.refusals import NotFound
from gamenight.store.errors import Unavailable
from gamenight.store.keys import Kind
from gamenight.store.store import Store
from gamenight.store.subscription import Subscription

RETRY_SECONDS = 0.5
# Expiry publishes nothing, so a quiet subject is read again this often.
REREAD_SECONDS = 300


class Versioned(Protocol):
    version: int
    revision: str


Shot = TypeVar("Shot", bound=Versioned)


class Subject(Struct, Generic[Shot], frozen=True):
    """A way to follow a session or a night. Those of one `id` share a channel."""

    id: str
    read: Callable[[], Shot]
    announced: Callable[[bytes], Shot]
    facet: str = ""
    # An announcement that leaves this facet as it is.
    ignored: bytes | None = None
    reread_seconds: float = REREAD_SECONDS
    # The least time between two messages. A subject that has one is never in a hurry.
    rest_seconds: float = 0
    # False if it is only ever sent on another subject's streams.
    has_streams: bool = True


class Bell:
    """Rings before a wait are heard as one. A lock is the cheapest signal there is."""

    __slots__ = ("_lock",)

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._lock.acquire()

    def ring(self) -> None:
        if self._lock.locked():
            with suppress(RuntimeError):
                self._lock.release()

    def wait(self, seconds: float) -> None:
        self._lock.acquire(timeout=max(0.0, seconds))


class Follower(Generic[Shot]):
    """One stream or long poll. It holds no queue, so a slow client only skips versions."""

    __slots__ = ("bell", "close", "closed", "epoch", "feed", "revision", "version")

    def __init__(self, feed: "Feed[Shot]") -> None:
        self.feed, self.epoch = feed, feed.epoch
        self.bell = Bell()
        self.closed = False
        # Of what it has shown.
        self.version, self.revision = -1, ""
        self.close: Callable[[], None]

    def advance(self, shot: Shot) -> bool:
        """Whether that is newer than what it has shown, in which case it now counts as shown."""
        newer = shot.version > self.version
        if newer:
            self.version, self.revision = shot.version, shot.revision
        return newer


class Feed(Generic[Shot]):
    """The latest of one subject. The first to ask decodes it for all."""

    def __init__(self, subject: Subject[Shot]) -> None:
        self.followers: set[Follower[Shot]] = set()
        # Rises whenever a message may have been missed.
        self.epoch = 0
        self.subject = subject
        self._doubted = time.monotonic()
        self._message: bytes | None = None
        self._shot: Shot | None = None
        self._decoding = threading.Lock()

    def receive(self, message: bytes) -> None:
        if message != self.subject.ignored:
            self._message = message
            self.ring()

    def doubt(self) -> None:
        self.epoch += 1
        self._message = self._shot = None
        self.ring()

    def ring(self) -> None:
        for bell in {follower.bell for follower in tuple(self.followers)}:
            bell.ring()

    def latest(self) -> Shot | None:
        if self._message is None and not self._decoding.locked():
            return self._shot
        with self._decoding:
            message, self._message, epoch = self._message, None, self.epoch
            if message is not None:
                try:
                    shot = self.subject.announced(message)
                except (NotFound, Unavailable):
                    self.doubt()
                else:
                    self._shot = shot if epoch == self.epoch else None
            return self._shot

    def wait(self, followers: Sequence[Follower[Shot]], seconds: float) -> Shot | None:
        """For followers that share a bell: the subject once it rings, or after `seconds`."""
        reread = self._doubted + self.subject.reread_seconds
        most = RETRY_SECONDS if self._in_doubt(followers) else reread - time.monotonic()
        followers[0].bell.wait(min(seconds, most))
        if time.monotonic() >= reread:
            self.epoch, self._doubted = self.epoch + 1, time.monotonic()
        return self._reread(followers) if self._in_doubt(followers) else self.latest()

    def _in_doubt(self, followers: Sequence[Follower[Shot]]) -> bool:
        return any(follower.epoch != self.epoch for follower in followers)

    def _reread(self, followers: Sequence[Follower[Shot]]) -> Shot | None:
        """A stream ends if the subject is gone, or a failover has lost what it has shown."""
        epoch = self.epoch
        try:
            shot = self.subject.read()
        except Unavailable:
            return None
        except NotFound:
            shot = None
        for follower in followers:
            follower.epoch = epoch
            follower.bell.ring()
            if not shot or (
                shot.version <= follower.version and shot.revision != follower.revision
            ):
                follower.closed = True
        return shot


class Feeds:
    def __init__(self, store: Store) -> None:
        self._keys = store.keys
        # By channel, and then by facet.
        self._feeds: dict[str, dict[str, Feed[Any]]] = {}
        self._joining = threading.Lock()
        self.followers = 0
        self.subscription = Subscription(store, self._receive, self._doubt)

    def follow(self, subject: Subject[Shot]) -> tuple[Follower[Shot], Shot]:
        """Subscribe, then read the subject as it is now. The caller must `close` the follower."""
        channel = self._keys(Kind.CHANGES, subject.id)
        with self._joining:
            first = channel not in self._feeds
            feed = self._feeds.setdefault(channel, {}).setdefault(subject.facet, Feed(subject))
            feed.followers.add(follower := Follower(feed))
            self.followers += subject.has_streams
            if first:
                self.subscription.add(channel)
        follower.close = lambda: self._drop(channel, feed, follower)
        try:
            shot = subject.read()
        except BaseException:
            follower.close()
            raise
        follower.advance(shot)
        return follower, shot

    def latest(self, session_id: str) -> Versioned | None:
        feed = self._feeds.get(self._keys(Kind.CHANGES, session_id), {}).get("")
        return feed.latest() if feed else None

    def close_all(self) -> None:
        for channel in tuple(self._feeds):
            for feed in self._on(channel):
                for follower in tuple(feed.followers):
                    follower.closed = True
                feed.ring()

    def _drop(self, channel: str, feed: Feed[Shot], follower: Follower[Shot]) -> None:
        with self._joining:
            if follower not in feed.followers:
                return
            feed.followers.remove(follower)
            self.followers -= feed.subject.has_streams
            if not feed.followers:
                del self._feeds[channel][feed.subject.facet]
            if not self._feeds[channel]:
                del self._feeds[channel]
                self.subscription.remove(channel)

    def _on(self, channel: str) -> tuple[Feed[Any], ...]:
        return tuple(self._feeds.get(channel, {}).values())

    def _receive(self, channel: str, message: bytes) -> None:
        for feed in self._on(channel):
            feed.receive(message)

    def _doubt(self, channel: str) -> None:
        for feed in self._on(channel):
            feed.doubt()
