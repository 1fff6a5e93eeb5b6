"""Redis commits, and its reply never reaches the API."""

import socket
from contextlib import closing, suppress
from threading import Thread
from urllib.parse import urlsplit

import pytest

from tests.api.calls import call, sentence, types


class Cutter:
    """Relays to Redis. While `cuts` is above 0, a commit's connection is cut before its reply."""

    def __init__(self, redis_url):
        self.cuts = 0
        self._redis = "127.0.0.1", urlsplit(redis_url).port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"redis://127.0.0.1:{self._listener.getsockname()[1]}/0"
        Thread(target=self._accept, daemon=True).start()

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = self._listener.accept()[0], socket.create_connection(self._redis), []
                Thread(target=self._requests, args=ends, daemon=True).start()
                Thread(target=self._replies, args=ends, daemon=True).start()

    def _requests(self, api, redis, commits):
        with suppress(OSError):
            while data := api.recv(1 << 20):
                if b"PUBLISH" in data and self.cuts:
                    commits.append(data)
                redis.sendall(data)

    def _replies(self, api, redis, commits):
        with api, redis, suppress(OSError):
            while (data := redis.recv(1 << 20)) and not commits:
                api.sendall(data)
            self.cuts -= bool(commits)
            api.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def cutter(redis_url):
    with closing(Cutter(redis_url)) as relay:
        yield relay


def test_a_commit_whose_reply_is_lost_acts_once_and_succeeds(cutter, launcher, connect):
    api = connect(launcher.role("api", env={"REDIS_URL": cutter.url}).url)
    table = api.table("affinity", 4)

    def cut(*request):
        """With no Idempotency-Key, so the server has only its own to go by."""
        cutter.cuts = 1
        reply = call(api, *request)
        assert (reply.is_success, cutter.cuts) == (True, 0), reply.text
        return reply

    joker = {"type": "joker", "cards": [sentence(table, "p1")["end"]]}
    view = cut("POST", f"{table.path}/moves", joker, table.tokens["p1"]).json()
    assert view["board"]["jokers"] == 2
    joined = cut("POST", f"{table.path}/players", {"name": "Late"}).json()
    assert api.get(table.path, joined["token"])["you"]["player"] == "p5"
    cut("DELETE", f"{table.path}/players/p2", None, table.tokens["p2"])
    assert types(table)[-5:] == ["start", "turn_opened", "joker", "join", "leave"]
    cut("DELETE", table.path, None, table.host_token)
