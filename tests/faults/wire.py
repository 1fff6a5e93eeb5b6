"""The network in front of one Redis, which can lose its replies and hold up its replicas."""

import socket
from contextlib import suppress
from dataclasses import dataclass
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Event, Thread

from tests.harness.network import free_port


@dataclass(eq=False)
class Link:
    caller: socket.socket
    server: socket.socket
    to_a_replica: bool = False
    loses_its_reply: bool = False

    def cut(self):
        for end in (self.caller, self.server):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


class Wire(ThreadingTCPServer):
    """Relays `port` to `target`. `loses()` says whether a script's or a WAIT's reply is lost."""

    daemon_threads, request_queue_size = True, 128

    def __init__(self, target):
        self.port, self.target = free_port(), target
        super().__init__(("127.0.0.1", self.port), _Relay)
        self.loses, self.lost = lambda: False, 0
        self.links, self.replicating = set(), Event()
        self.replicating.set()
        Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def hold_up_replicas(self):
        """Freezing one is not enough: its kernel would keep what it was sent, for when it thaws."""
        self.replicating.clear()

    def release_replicas(self):
        self.replicating.set()

    def cut(self):
        """Every connection ends, and what was held up is lost."""
        for link in [*self.links]:
            link.cut()
        self.release_replicas()

    def close(self):
        self.shutdown()
        self.server_close()
        self.cut()


class _Relay(BaseRequestHandler):
    def handle(self):
        wire = self.server
        with suppress(OSError), socket.create_connection(("127.0.0.1", wire.target)) as server:
            for end in (self.request, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            wire.links.add(link := Link(self.request, server))
            replies = Thread(target=self._pass_replies, args=(link,), daemon=True)
            replies.start()
            self._pass_requests(link)
            replies.join()
            wire.links.remove(link)

    def _pass_requests(self, link):
        with suppress(OSError):
            while data := link.caller.recv(65536):
                link.to_a_replica |= b"\nPSYNC\r" in data
                if b"\nEVALSHA\r" in data or b"\nWAIT\r" in data:
                    link.loses_its_reply |= self.server.loses()
                link.server.sendall(data)
        link.cut()

    def _pass_replies(self, link):
        with suppress(OSError):
            while data := link.server.recv(65536):
                if link.loses_its_reply:
                    self.server.lost += 1
                    break
                if link.to_a_replica:
                    self.server.replicating.wait()
                link.caller.sendall(data)
        link.cut()
