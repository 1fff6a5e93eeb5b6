"""Fanning one subscription out to a process's streams."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, Generic, Protocol, TypeVar

from gamenight.service.errors import RateLimited, Unavailable
from gamenight.sessions.refusals import NotFound
from gamenight.store.keys import Kind
from gamenight.store.store import Store
from gamenight.store.subscription import Subscription

MOST_FOLLOWERS = 200
RETRY_SECONDS = 0.5
# Expiry publishes nothing, so a quiet subject is read again this often.
REREAD_SECONDS = 300


class Versioned(Protocol):
    version: int
    revision: str


Shot = TypeVar("Shot", bound=Versioned)


class Feed(Generic[Shot]):
    """The latest of one subject. The first follower to wake decodes it for all."""

    def __init__(self, announced: Callable[[bytes], Shot]) -> None:
        self.followers: set[Follower[Shot]] = set()
        # Rises whenever a message may have been missed.
        self.epoch = 0
        self._announced = announced
        self._message: bytes | None = None
        self._shot: Shot | None = None
        self._decoding = threading.Lock()

    def receive(self, message: bytes) -> None:
        self._message = message
        self.ring()

    def doubt(self) -> None:
        self.epoch += 1
        self._message = self._shot = None
        self.ring()

    def ring(self) -> None:
        for follower in tuple(self.followers):
            follower.ring()

    def latest(self) -> Shot | None:
        if self._message is None and not self._decoding.locked():
            return self._shot
        with self._decoding:
            message, self._message, epoch = self._message, None, self.epoch
            if message is not None:
                try:
                    shot = self._announced(message)
                except (NotFound, Unavailable):
                    self.doubt()
                else:
                    self._shot = shot if epoch == self.epoch else None
            return self._shot


class Follower(Generic[Shot]):
    """One stream or long poll. It holds no queue, so a slow client only skips versions."""

    __slots__ = ("_bell", "_epoch", "_feed", "_read", "close", "closed", "member", "shown")

    def __init__(self, feed: Feed[Shot], read: Callable[[], Shot], member: bool) -> None:
        self.member = member
        self._feed, self._read, self._epoch = feed, read, feed.epoch
        # A lock is the cheapest signal there is, with threads or with gevent.
        self._bell = threading.Lock()
        self._bell.acquire()
        self.closed = False
        self.shown: Shot
        self.close: Callable[[], None]

    def ring(self) -> None:
        if self._bell.locked():
            with suppress(RuntimeError):
                self._bell.release()

    def updates(self, patience: float) -> Iterator[Shot | None]:
        """Each newer version, or None after `patience` seconds with none."""
        spoke = read = time.monotonic()
        while not self.closed:
            wait = max(0.0, spoke + patience - time.monotonic())
            doubting = self._epoch != self._feed.epoch
            self._bell.acquire(timeout=min(wait, RETRY_SECONDS) if doubting else wait)
            now = time.monotonic()
            if now - read > REREAD_SECONDS:
                self._epoch, read = -1, now
            shot = self._feed.latest() if self._epoch == self._feed.epoch else self._reread()
            if shot and shot.version > self.shown.version:
                self.shown, spoke = shot, now
                yield shot
            elif now - spoke >= patience:
                spoke = now
                yield None

    def _reread(self) -> Shot | None:
        """The stream ends if the subject is gone, or a failover has lost what was shown."""
        epoch, shown = self._feed.epoch, self.shown
        try:
            shot = self._read()
        except Unavailable:
            return None
        except NotFound:
            self.closed = True
            return None
        self._epoch = epoch
        self.ring()
        if shot.version <= shown.version and shot.revision != shown.revision:
            self.closed = True
        return shot


class Feeds:
    def __init__(self, store: Store) -> None:
        self._keys = store.keys
        self._feeds: dict[str, Feed[Any]] = {}
        self._joining = threading.Lock()
        self.followers = 0
        self.subscription = Subscription(store, self._receive, self._doubt)

    def follow(
        self,
        subject: str,
        read: Callable[[], Shot],
        announced: Callable[[bytes], Shot],
        member: bool = False,
    ) -> Follower[Shot]:
        """Subscribe, then read: `shown` is the subject as it is now. The caller must `close`.

        Members are counted apart, so that no audience can crowd the players out.
        """
        channel = self._keys(Kind.CHANGES, subject)
        with self._joining:
            feed = self._feeds.setdefault(channel, Feed(announced))
            if sum(other.member == member for other in feed.followers) >= MOST_FOLLOWERS:
                raise RateLimited(f"This has {MOST_FOLLOWERS} streams open; close one.", 10)
            follower, first = Follower(feed, read, member), not feed.followers
            feed.followers.add(follower)
            self.followers += 1
            if first:
                self.subscription.add(channel)
        follower.close = lambda: self._drop(channel, feed, follower)
        try:
            follower.shown = read()
        except BaseException:
            follower.close()
            raise
        return follower

    def latest(self, subject: str) -> Versioned | None:
        """What was last announced, if this process follows the subject. It may be out of date."""
        feed = self._feeds.get(self._keys(Kind.CHANGES, subject))
        return feed.latest() if feed else None

    def close_all(self) -> None:
        for feed in tuple(self._feeds.values()):
            for follower in tuple(feed.followers):
                follower.closed = True
            feed.ring()

    def _drop(self, channel: str, feed: Feed[Shot], follower: Follower[Shot]) -> None:
        with self._joining:
            if follower in feed.followers:
                feed.followers.remove(follower)
                self.followers -= 1
                if not feed.followers:
                    del self._feeds[channel]
                    self.subscription.remove(channel)

    def _receive(self, channel: str, message: bytes) -> None:
        if feed := self._feeds.get(channel):
            feed.receive(message)

    def _doubt(self, channel: str) -> None:
        if feed := self._feeds.get(channel):
            feed.doubt()
