"""One green thread for all the streams of a subject, so that an open stream costs only a socket.

gevent switches only where a thread waits, so nothing here needs a lock.
"""

import threading
import time
from collections.abc import Callable, Mapping
from typing import Any, Generic

import structlog

from gamenight.games.refusals import Refusal
from gamenight.service.live.feeds import Bell, Feed, Follower, Shot
from gamenight.store.errors import Unavailable
from gamenight_api.priority import give_way
from gamenight_api.streaming.outlets import Outlet

COMMENT_SECONDS = 10
# How soon a client that would not take a whole message is offered the rest.
SLOW_CLIENT_SECONDS = 0.05
# A relay that is in no hurry gives way after so many streams.
STREAMS_AT_A_GO = 10
# Any other rests after working this long, which no table's own screens take.
STINT_SECONDS = 0.005

# What a stream follows, and how it words each.
Messages = Mapping[Follower[Any], Callable[[Any], bytes]]

log = structlog.get_logger()

_resting = threading.Lock()


class _Stream:
    """One connection. It is in one relay for each thing that it follows, and ends in all."""

    __slots__ = ("ended", "messages", "outlet")

    def __init__(self, outlet: Outlet, messages: Messages) -> None:
        self.outlet, self.messages, self.ended = outlet, messages, False

    def end(self) -> None:
        if not self.ended:
            self.ended = True
            self.outlet.close()
            for follower in self.messages:
                follower.closed = True
                follower.bell.ring()


class _Relay(Generic[Shot]):
    def __init__(self, feed: Feed[Shot]) -> None:
        self._feed, self._bell = feed, Bell()
        self._streams: dict[Follower[Shot], _Stream] = {}
        self._spoke = time.monotonic()
        self._rest = feed.subject.rest_seconds

    def add(self, follower: Follower[Shot], stream: _Stream) -> None:
        follower.bell = self._bell
        self._streams[follower] = stream
        self._bell.ring()

    def run(self) -> None:
        try:
            sent = True
            while self._streams:
                if sent and self._rest:
                    time.sleep(self._rest)
                sent = self._take_turn()
        except Exception:
            log.exception("relay_failed")
        finally:
            del _relays[self._feed]
            for follower in tuple(self._streams):
                self._end(follower)

    def _take_turn(self) -> bool:
        """Whether there was news. A stream that is added meanwhile has rung for the next turn."""
        followers = tuple(self._streams)
        slow = any(stream.outlet.unsent for stream in self._streams.values())
        patience = self._spoke + COMMENT_SECONDS - time.monotonic()
        shot = self._feed.wait(followers, SLOW_CLIENT_SECONDS if slow else patience)
        quiet, sent = time.monotonic() - self._spoke >= COMMENT_SECONDS, 0
        if quiet:
            self._spoke = time.monotonic()
        began = time.monotonic()
        for count, follower in enumerate(followers, 1):
            stream = self._streams[follower]
            if shot is not None and follower.advance(shot):
                stream.outlet.offer(stream.messages[follower], shot)
                sent += 1
            try:
                if not follower.closed:
                    stream.outlet.flush(comment=quiet)
            except (OSError, Refusal, Unavailable):
                stream.end()
            if self._rest and count % STREAMS_AT_A_GO == 0:
                give_way()
                began = time.monotonic()
            elif count > STREAMS_AT_A_GO and time.monotonic() - began > STINT_SECONDS:
                _rest()
                began = time.monotonic()
        for follower in followers:
            if follower.closed:
                self._end(follower)
        return sent > 0

    def _end(self, follower: Follower[Shot]) -> None:
        self._streams.pop(follower).end()
        follower.close()


def _rest() -> None:
    """One at a time, so that all the crowded relays together leave time for everything else."""
    with _resting:
        time.sleep(STINT_SECONDS)


_relays: dict[Feed[Any], _Relay[Any]] = {}


def relay(outlet: Outlet, opening: bytes, messages: Messages) -> None:
    """Send each newer version until the stream ends, and then close it and its followers."""
    stream = _Stream(outlet, messages)
    outlet.on_hang_up(stream.end)
    try:
        outlet.send(opening)
    except (OSError, Refusal, Unavailable):
        stream.end()
    for follower in messages:
        feed = follower.feed
        running = feed in _relays
        if not running:
            _relays[feed] = _Relay(feed)
        _relays[feed].add(follower, stream)
        if not running:
            threading.Thread(target=_relays[feed].run, daemon=True).start()
