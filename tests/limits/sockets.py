"""Connections that a test opens by the hundred, and leaves in any state."""

import json
import resource
import select
import socket
from contextlib import suppress
from http.client import HTTPResponse

from tests.harness.waiting import PATIENCE
from tests.limits.venue import PROXY


class Sockets:
    """One caller's. A `proxied` one comes through the trusted proxy."""

    def __init__(self, port, address, proxied=False):
        self._port, self._source = port, PROXY if proxied else address
        self._headers = {"Host": "x"} | ({"X-Forwarded-For": address} if proxied else {})
        self.opened = []
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))

    def connect(self):
        self.opened.append(client := socket.socket())
        client.settimeout(PATIENCE)
        # Or the kernel would read a large reply on our behalf.
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        client.bind((self._source, 0))
        client.connect(("127.0.0.1", self._port))
        return client

    def head(self, method, path, headers=None):
        lines = [
            f"{name}: {value}\r\n" for name, value in (self._headers | (headers or {})).items()
        ]
        return f"{method} {path} HTTP/1.1\r\n{''.join(lines)}\r\n".encode()

    def get(self, path, token=None):
        client = self.connect()
        client.sendall(self.head("GET", path, token and {"Authorization": f"Bearer {token}"}))
        return client

    def post(self, path, length, sent=b"{", kind="application/json"):
        client = self.connect()
        headers = {"Content-Type": kind, "Content-Length": length}
        with suppress(ConnectionError):
            client.sendall(self.head("POST", path, headers) + sent)
        return client

    def streams(self, path, count, token=None):
        """Opens them all, and returns their statuses."""
        return [status(self.get(f"/api/v1{path}/stream", token)) for _ in range(count)]

    def close(self):
        while self.opened:
            self.opened.pop().close()


def status(client):
    return int(client.recv(12, socket.MSG_PEEK).split()[1])


def refusal(client):
    with HTTPResponse(client) as reply:
        reply.begin()
        assert reply.headers["Content-Type"] == "application/problem+json"
        problem = json.load(reply)
    return problem["code"], problem["detail"]


def answered(clients):
    """Those that have something to read, if only their end."""
    poll = select.poll()
    for client in clients:
        poll.register(client, select.POLLIN)
    ready = {descriptor for descriptor, _ in poll.poll(0)}
    return [client for client in clients if client.fileno() in ready]
