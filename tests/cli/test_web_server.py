import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import httpx
import pytest

from tests.harness.network import free_port
from tests.harness.processes import Server
from tests.harness.programs import ROOT


@pytest.fixture
def release(tmp_path):
    return tmp_path / "release"


@pytest.fixture
def site(launcher, release):
    port = free_port()
    command = [sys.executable, "-m", "tests.cli.slow_site", port, release]
    return launcher.adopt(Server(command, launcher.path("site.log"), port, cwd=ROOT)).ready()


def begin(site, path):
    """Send a request that lasts, and return its future once the app has it."""
    reply = ThreadPoolExecutor().submit(
        httpx.get, f"{site.url}/{path}", timeout=60, trust_env=False
    )
    site.wait_for_log(f"began {path}")
    return reply


def test_a_page_that_computes_for_long_holds_up_no_other_request(site, release):
    computing = begin(site, "thread/compute")
    assert site.status("/quick") == 200
    assert not computing.done()
    release.touch()
    assert computing.result().text == "done"


def test_a_page_in_the_thread_gets_its_body_up_to_the_limit(site):
    with httpx.Client(base_url=site.url, trust_env=False) as client:
        assert client.post("/thread/echo", content=b"plain").text == "plain"
        assert client.post("/thread/echo", content=iter([b"chun", b"ked"])).text == "chunked"
        assert client.post("/thread/echo", content=b"x" * 101).status_code == 413


def test_on_sigterm_a_request_is_finished_and_an_idle_connection_is_not_waited_for(site, release):
    waiting = begin(site, "wait")
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=60)) as idle:
        idle.request("GET", "/quick")
        idle.getresponse().read()
        site.signal(signal.SIGTERM)
        assert idle.sock.recv(1) == b""
    release.touch()
    assert waiting.result().text == "done"
    assert site.wait(10) == 0
    assert "Traceback" not in site.log
