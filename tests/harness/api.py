"""A client for tests that play over real HTTP."""

import json
import socket
import time
from contextlib import suppress
from threading import Thread

import httpx

from gamenight_cli.bots.client import Client
from gamenight_cli.bots.players import Bots
from gamenight_cli.bots.table import NAMES, RemoteTable
from tests.harness.contract import contract
from tests.harness.strategies import either_game
from tests.harness.waiting import PATIENCE, wait_for


class Api(Client):
    """Every reply that comes through it, or through `.http`, is checked against the document."""

    def __init__(self, *addresses, patience=0):
        super().__init__(*addresses, patience=patience)
        self.http.event_hooks = {"response": [contract().check]}
        self._streams = []

    def table(self, game, players=3, *, start=True, key=None, **fields):
        """A session with `players` (a count, or names). `fields` go into `POST /sessions`."""
        names = NAMES[:players] if isinstance(players, int) else players
        table = PlayedTable.open(self, {"game": game, **fields}, names, key)
        if start:
            table.control("start")
        return table

    def stream(self, path, token=None, *, reconnect=False, room=False):
        """The stream of a session's or a night's `path`, once its first message has come."""
        self._streams.append(stream := Stream(self, path, token, reconnect, room))
        stream.wait_for(lambda view: True)
        return stream

    def close(self):
        for stream in self._streams:
            stream.close()
        super().close()


class PlayedTable(RemoteTable):
    def events(self):
        """The whole public log."""
        events = []
        while page := self.client.get(f"{self.path}/events?after={len(events)}")["items"]:
            events += page
        return events

    def room(self, token=None):
        return self.client.get(f"{self.path}/room", token)

    def join_audience(self):
        """Returns the member's token."""
        return self.client.post(f"{self.path}/audience", {})["token"]

    def answer_from_audience(self, token, turn, **answer):
        self.client.post(f"{self.path}/audience/answers", {"turn": turn, **answer}, token)

    def play(self, until=lambda view: False, seed=0):
        """Let bots play their seats to the end, or until a view passes `until`."""
        give_up = time.monotonic() + 2 * PATIENCE

        def done(view):
            assert time.monotonic() < give_up, f"The game is stuck at {view}"
            return until(view)

        return Bots(self, either_game, seed).play(done)

    def wait_for(self, condition):
        """Poll until the spectator's view passes `condition`, and return it."""
        return wait_for(
            lambda: view if condition(view := self.view()) else None,
            lambda: f"another view than {self.view()}",
        )

    def stream(self, player=None, **options):
        return self.client.stream(self.path, self.tokens[player] if player else None, **options)


class Stream:
    """Reads server-sent events in the background, into `views` and `rooms`."""

    def __init__(self, api, path, token, reconnect, room):
        self.views, self.rooms = [], []
        self._query = "?room=true" if room else ""
        self.error = None
        self._reconnect = reconnect
        self._socket = None
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._thread = Thread(target=self._follow, args=(api, path, headers), daemon=True)
        self._thread.start()

    @property
    def closed(self):
        return not self._thread.is_alive()

    def wait_for(self, condition):
        """The first view, of those past or to come, that passes `condition`."""

        def check():
            closed = self.closed
            found = next(filter(condition, list(self.views)), None)
            assert found or not closed, f"The stream closed ({self.error}) at {self.views[-1:]}"
            return found

        return wait_for(check, lambda: f"another view than {self.views[-1:]}")

    def wait_for_room(self, condition):
        """The latest room, once it passes `condition`."""
        return wait_for(
            lambda: next(filter(condition, self.rooms[-1:]), None),
            lambda: f"another room than {self.rooms[-1:]}",
        )

    def close(self):
        self._reconnect = False
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def _follow(self, api, path, headers):
        tries = id(self) // 64
        while True:
            tries += 1
            url = f"{api.addresses[tries % len(api.addresses)]}/api/v1{path}/stream{self._query}"
            try:
                self._read(api, url, headers)
            except (httpx.HTTPError, RuntimeError) as error:
                self.error = error
            except AssertionError as error:
                self.error, self._reconnect = error, False
            if not self._reconnect:
                return
            time.sleep(0.2)

    def _read(self, api, url, headers):
        with api.http.stream("GET", url, headers=headers) as reply:
            reply.raise_for_status()
            self._socket = reply.extensions["network_stream"].get_extra_info("socket")
            try:
                # It is split as bytes: text has more line ends than the protocol does.
                rest = b""
                for chunk in reply.iter_bytes():
                    *messages, rest = (rest + chunk).split(b"\n\n")
                    for message in messages:
                        fields = dict(line.split(b": ", 1) for line in message.split(b"\n"))
                        if event := fields.get(b"event", b"").decode():
                            data = json.loads(fields[b"data"])
                            contract().check_message(reply, data, event)
                            {"state": self.views, "room": self.rooms}[event].append(data)
            finally:
                self._socket = None
