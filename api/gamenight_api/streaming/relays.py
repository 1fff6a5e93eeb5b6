"""One green thread for all the streams of a subject, so that an open stream costs only a socket.

gevent switches only where a thread waits, so nothing here needs a lock.
"""

import threading
import time
from typing import Any, Generic

import structlog

from gamenight.games.refusals import Refusal
from gamenight.service.live.feeds import Bell, Feed, Follower, Shot
from gamenight_api.streaming.outlets import Outlet

COMMENT_SECONDS = 10
# How soon a client that would not take a whole message is offered the rest.
SLOW_CLIENT_SECONDS = 0.05

log = structlog.get_logger()


class _Relay(Generic[Shot]):
    def __init__(self, feed: Feed[Shot]) -> None:
        self._feed, self._bell = feed, Bell()
        self._outlets: dict[Follower[Shot], Outlet[Shot]] = {}
        self._spoke = time.monotonic()

    def add(self, follower: Follower[Shot], outlet: Outlet[Shot]) -> None:
        follower.bell = self._bell
        self._outlets[follower] = outlet
        self._bell.ring()

    def run(self) -> None:
        try:
            while self._outlets:
                self._take_turn()
        except Exception:
            log.exception("relay_failed")
        finally:
            del _relays[self._feed]
            for follower in tuple(self._outlets):
                self._end(follower)

    def _take_turn(self) -> None:
        """A stream that is added meanwhile has rung the bell, and has the next turn."""
        followers = tuple(self._outlets)
        slow = any(outlet.unsent for outlet in self._outlets.values())
        patience = self._spoke + COMMENT_SECONDS - time.monotonic()
        shot = self._feed.wait(followers, SLOW_CLIENT_SECONDS if slow else patience)
        for follower in followers:
            if shot and follower.advance(shot):
                self._outlets[follower].next = shot
        quiet = time.monotonic() - self._spoke >= COMMENT_SECONDS
        if quiet:
            self._spoke = time.monotonic()
        for follower in followers:
            try:
                if not follower.closed:
                    self._outlets[follower].flush(comment=quiet)
            except (OSError, Refusal):
                follower.closed = True
        for follower in followers:
            if follower.closed:
                self._end(follower)

    def _end(self, follower: Follower[Shot]) -> None:
        self._outlets.pop(follower).close()
        follower.close()


_relays: dict[Feed[Any], _Relay[Any]] = {}


def relay(follower: Follower[Shot], outlet: Outlet[Shot]) -> None:
    """Send each newer version until the stream ends, and then close both."""
    feed = follower.feed
    running = feed in _relays
    if not running:
        _relays[feed] = _Relay(feed)
    _relays[feed].add(follower, outlet)
    if not running:
        threading.Thread(target=_relays[feed].run, daemon=True).start()
