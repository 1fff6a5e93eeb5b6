"""A webhook's receiver on loopback, which checks each request's signature and its body."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook

from tests.harness.contract import contract
from tests.harness.waiting import PATIENCE, wait_for

LOOPBACK = {"GAMENIGHT_WEBHOOK_NETWORKS": "127.0.0.0/8"}


@dataclass
class Try:
    path: str
    headers: dict
    body: bytes
    # None while it has no answer.
    status: int | None = None

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def message(self):
        return json.loads(self.body)


def hang(handler):
    """Until the sender hangs up."""
    handler.rfile.read()


class Receiver(ThreadingHTTPServer):
    """`answer` is a status, or a function of the handler that returns one or writes its own."""

    request_queue_size = 128

    def __init__(self, address="127.0.0.1", tls=None):
        super().__init__((address, 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://{address}:{self.server_port}/hook"
        self.answer, self.tries, self.connections = 204, [], 0
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def hook(self, owner, **fields):
        """Add it to a `PlayedTable` or a `HostedNight`."""
        self.api = getattr(owner, "client", None) or owner.api
        self.token = getattr(owner, "host_token", None) or owner.token
        self.list_path = f"{owner.path}/webhooks"
        made = self.api.post(self.list_path, {"url": self.url, **fields}, self.token)
        self.id, self.secret = made["webhook"]["id"], made["secret"]
        return self

    def state(self):
        """As its host sees it."""
        items = self.api.get(self.list_path, self.token)["items"]
        return next(item for item in items if item["id"] == self.id)

    def becomes(self, status):
        wait_for(lambda: self.state()["status"] == status, lambda: f"{status}: {self.state()}")
        return self.state()

    def taken(self):
        """The messages that got a 2xx, each once."""
        for each in (tries := self.tries[:]):
            Webhook(self.secret).verify(each.body, each.headers)
        good = {each.id: each for each in tries if each.status and each.status < 300}
        for each in good.values():
            contract().check_webhook(each.headers, each.message)
        return [each.message for each in good.values()]

    def events(self, session_id):
        news = (message["data"] for message in self.taken())
        return [data["event"] for data in news if data.get("session") == session_id]

    def catches_up(self, table, after=0):
        """It is sent the table's log, whole and in order."""
        log = table.events()[after:]
        wait_for(lambda: len(self.events(table.id)) >= len(log), f"{len(log)} events")
        assert self.events(table.id) == log

    def gets(self, kind):
        wait_for(lambda: kind in self.types(), lambda: f"{kind} after {self.types()}")
        return next(message for message in self.taken() if message["type"] == kind)

    def types(self):
        return [message["type"] for message in self.taken()]

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def close(self):
        self.shutdown()
        self.socket.close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    timeout = PATIENCE

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.attempt = Try(self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        answer = self.server.answer
        self.server.tries.append(self.attempt)
        with suppress(OSError):
            if status := answer(self) if callable(answer) else answer:
                self.begin(status, **{"Content-Length": "0"})
                return
        self.close_connection = True

    def begin(self, status, **headers):
        self.attempt.status = status
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        """Tests have `tries`."""
