"""A stream's client may be slow, old-fashioned or gone, and holds up nobody."""

import json
import re
import socket
from http.client import HTTPResponse
from urllib.parse import urlsplit

import pytest

from gamenight_api.streaming import outlets
from gamenight_api.streaming.places import Place, Places
from tests.api.calls import call
from tests.harness.waiting import PATIENCE, wait_for


@pytest.fixture
def ends():
    ours, theirs = socket.socketpair()
    ours.setblocking(False)
    with theirs:
        yield outlets.Outlet(ours.detach(), True, Place(Places(10, True), "", "")), theirs


def huge(letter):
    return letter * 1_000_000


def test_a_slow_client_gets_whole_messages_skips_some_and_gets_the_last(ends):
    outlet, client = ends
    for letter in (b"x", b"y", b"z"):
        outlet.offer(huge, letter)
        outlet.flush(comment=True)
    received = b""
    while outlet.unsent:
        received += client.recv(1 << 20)
        outlet.flush()
    outlet.close()
    received += client.makefile("rb").read()
    assert re.fullmatch(rb"F4240\r\nx{1000000}\r\nF4240\r\nz{1000000}\r\n0\r\n\r\n", received)


def test_a_client_that_takes_nothing_is_given_up(ends, monkeypatch):
    outlet, _ = ends
    outlet.offer(huge, b"x")
    outlet.flush()
    outlet.flush()
    monkeypatch.setattr(outlets, "STALL_SECONDS", -1)
    with pytest.raises(BlockingIOError):
        outlet.flush()
    outlet.close()


def raw_stream(api, table, protocol):
    client = socket.create_connection(("127.0.0.1", urlsplit(api.addresses[0]).port), PATIENCE)
    client.sendall(f"GET /api/v1{table.path}/stream {protocol}\r\nHost: x\r\n\r\n".encode())
    reply = HTTPResponse(client)
    reply.begin()
    client.close()
    return reply


@pytest.mark.parametrize("protocol", ["HTTP/1.0", "HTTP/1.1"])
def test_a_stream_is_framed_as_its_client_expects_to_the_end(pair, protocol):
    table = pair.table("affinity")
    with raw_stream(pair, table, protocol) as reply:
        # Or else the client's next request would race the closing of this connection.
        assert reply.headers["Connection"] == "close"
        for control in ("pause", "resume"):
            *_, data, _ = (reply.readline() for _ in range(4))
            assert json.loads(data.removeprefix(b"data: "))["version"] == table.view()["version"]
            table.control(control)
        assert reply.readline() == b"event: state\n"
        pair.send("DELETE", table.path, token=table.host_token)
        assert reply.read().endswith(b"\n\n")


def test_a_client_that_leaves_or_only_asks_for_headers_frees_its_place(launcher, connect):
    def open_streams():
        metrics = api.http.get(f"{server.url}/metrics").text
        return float(re.search(r"^gamenight_streams (.+)", metrics, re.MULTILINE)[1])

    server = launcher.role("api")
    api = connect(server.url)
    table = api.table("affinity")
    stays = table.stream()
    with raw_stream(api, table, "HTTP/1.1"):
        assert call(api, "HEAD", f"{table.path}/stream").status_code == 200
        wait_for(lambda: open_streams() == 2, "two streams")
    wait_for(lambda: table.control("extend", seconds=1) and open_streams() == 1, "one stream")
    version = table.view()["version"]
    stays.wait_for(lambda view: view["version"] == version)
    assert '"level": "error"' not in server.log
