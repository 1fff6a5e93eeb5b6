"""A server with its limits on, and a table that plays there while someone else does their worst."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import count
from threading import Event

import httpx
import psutil

from gamenight_cli.bots.client import UNLIMITED
from gamenight_cli.bots.players import Bots
from tests.harness.api import Api
from tests.harness.redis_servers import start_redis
from tests.harness.strategies import either_game
from tests.harness.waiting import wait_for

MB = 1024 * 1024
# What the server's processes together may grow by. A dashboard pod has 512 MB in all.
MOST_GROWTH = 250 * MB
PROXY = "127.0.0.1"
# Each reveal is a timer that a worker settles, and an outage would pause the next wait.
OPTIONS = {"reveal_seconds": 1, "harmony_goal": 30, "discord_goal": 30}
PACE_SECONDS = 0.15
# As `OUTAGE_MS`: a stall that long would pause a game whose timer it met.
LONGEST_WAIT_SECONDS = 5


class Venue:
    """`gamenight serve` on a Redis of its own. Callers at `PROXY` may send X-Forwarded-For."""

    def __init__(self, launcher, *redis_options, env=None):
        self.redis = start_redis(launcher, *redis_options)
        self.env = {
            "REDIS_URL": self.redis.url,
            "GAMENIGHT_RATE_LIMITS": "on",
            "GAMENIGHT_TRUSTED_PROXIES": PROXY,
        } | (env or {})
        self.server = launcher.role("serve", env=self.env)
        self.url, self.port = self.server.url, self.server.port
        self._hosts, self._open = count(2), ExitStack()

    def address(self):
        """A loopback address that nobody here has had."""
        return f"127.0.0.{next(self._hosts)}"

    def caller(self, address=None):
        """A client at an address of its own, which never retries."""
        api = self._open.enter_context(closing(Api(self.url)))
        api.address, hooks = address or self.address(), api.http.event_hooks
        api.http.close()
        transport = httpx.HTTPTransport(local_address=api.address, limits=UNLIMITED)
        api.http = httpx.Client(timeout=30, trust_env=False, transport=transport, event_hooks=hooks)
        return api

    def bystanders(self, address=None):
        """For a `with` round the abuse."""
        return Bystanders(self, self.caller(address))

    def memory(self):
        total = 0
        for process in (psutil.Process(self.server.pid), *self.server.descendants()):
            try:
                total += process.memory_info().rss
            except psutil.NoSuchProcess:
                continue
        return total

    def close(self):
        self._open.close()


class Bystanders:
    """On leaving, fails if they met a refusal, a pause or a stall, or the server grew too much."""

    def __init__(self, venue, api):
        self._venue, self._done = venue, Event()
        self.table = api.table("affinity", options=OPTIONS)
        self.stream = self.table.stream()
        self._bots = Bots(self.table, either_game, 0, PACE_SECONDS)
        self._refusals = []
        api.http.timeout = LONGEST_WAIT_SECONDS
        api.http.event_hooks["response"].append(self._note)

    def __enter__(self):
        self._thread = ThreadPoolExecutor(1)
        self._least = self._most = self._venue.memory()
        self._playing = self._thread.submit(self._bots.play, self._look)
        self.play_on()
        return self

    def play_on(self, moves=3):
        wanted = len(self._bots.acknowledged) + moves
        wait_for(
            lambda: self._playing.done() or len(self._bots.acknowledged) >= wanted,
            "the other table to play on",
        )
        assert not self._playing.done(), f"The other table stopped: {self._playing.result()}"

    def __exit__(self, failure, *_):
        try:
            if not failure:
                self.play_on()
        finally:
            self._done.set()
            self._thread.shutdown()
        if not failure:
            last = self._playing.result()
            self.stream.wait_for(lambda view: view["version"] >= last["version"])
            assert self._refusals == []
            assert [event for event in self.table.events() if event.get("pause_reason")] == []
            assert self._most - self._least < MOST_GROWTH

    def _look(self, _view):
        self._most = max(self._most, self._venue.memory())
        return self._done.is_set()

    def _note(self, reply):
        if reply.is_error:
            self._refusals.append((reply.request.url.path, reply.status_code))
