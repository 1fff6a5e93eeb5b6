import re
import signal
from concurrent.futures import ThreadPoolExecutor

from tests.harness.waiting import wait_for


def test_on_sigterm_the_api_ends_its_streams_and_answers_its_long_polls(launcher, connect):
    server = launcher.role("api")
    api = connect(server.url)
    table = api.table("affinity")
    stream = table.stream()
    poll = f"{table.path}/events?after={len(table.events())}&wait_seconds=25"
    polled = ThreadPoolExecutor().submit(api.get, poll)
    metrics = f"{server.url}/metrics"
    wait_for(lambda: re.search("^gamenight_streams 2", api.http.get(metrics).text, re.MULTILINE))

    assert server.stop(seconds=10) == 0
    assert polled.result()["items"] == []
    wait_for(lambda: stream.closed, "the stream to close")
    assert stream.error is None


def test_an_api_whose_first_process_is_killed_leaves_nothing_on_its_port(launcher):
    server = launcher.role("api")
    server.signal(signal.SIGKILL)
    wait_for(lambda: server.status("/healthz") is None, "the port to be free")
