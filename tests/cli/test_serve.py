"""`gamenight serve`, with a Redis of its own."""

import signal
import time

import psutil
import pytest

from gamenight_cli.local.lan import lan_addresses
from tests.harness.waiting import wait_for

OUTAGE_SECONDS = 5


@pytest.fixture
def serve(launcher, tmp_path):
    def start(*flags, folder=tmp_path, wait=True, **env):
        env = {"REDIS_URL": "", **env}
        server = launcher.role("serve", "--data-dir", folder, *flags, env=env, wait=wait)
        if wait:
            server.wait_for_log("Ctrl-C")
        return server

    return start


def alive(processes):
    def lives(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(lives, processes))


def listening_on(server):
    sockets = [each for process in server.descendants() for each in process.net_connections("inet")]
    return {tuple(each.laddr) for each in sockets if each.status == psutil.CONN_LISTEN}


def child(server, word):
    children = psutil.Process(server.pid).children()
    (found,) = [each for each in alive(children) if word in " ".join(each.cmdline()).split("/")[-1]]
    return found


def test_it_prints_its_address_and_serves_everything_there_on_loopback_alone(stack):
    stack.wait_for_log(f"ready at {stack.url}/\n")
    for path in ("/", "/play", "/docs", "/api/v1/games", "/api/v1/openapi.json", "/healthz"):
        assert stack.status(path) == 200, path
    assert listening_on(stack) == {("127.0.0.1", stack.port)}


def test_it_restarts_each_child_that_dies_and_ctrl_c_leaves_none(serve, connect, tmp_path):
    # Too long for a socket's path, and with characters that a URL or a shell would misread.
    server = serve(folder=tmp_path / ("Soirée d’été #1 100% " + "x" * 90))
    table = connect(server.url, patience=60).table("affinity", options={"reveal_seconds": 0})
    assert server.log.startswith("Gamenight is ready")
    for name, word in (("Redis", "redis"), ("The web server", " web "), ("The worker", " worker")):
        child(server, word).kill()
        server.wait_for_log(f"{name} was killed by signal 9. Starting it again.")
    assert table.play(until=lambda view: view["board"]["round"] == 2)["status"] == "playing"

    stream, processes = table.stream(), server.descendants()
    server.signal(signal.SIGINT)
    assert server.wait(10) == 0
    wait_for(lambda: stream.closed, "the stream to close")
    assert alive(processes) == []
    assert "Traceback" not in server.log


def test_after_sigkill_games_go_on_and_a_timer_that_ran_out_scores_nothing(
    serve, connect, tmp_path
):
    server = serve(folder=tmp_path / "a b%41")
    api = connect(server.url)
    going = api.table("affinity", options={"reveal_seconds": 0, "harmony_goal": 1})
    going.play(until=lambda view: view["phase"] == "guessing")
    before = [going.view(player) | {"now": None} for player in going.tokens]
    timed = api.table("affinity", options={"guess_seconds": 3})
    timed.play(until=lambda view: view["phase"] == "guessing")

    processes = server.descendants()
    server.signal(signal.SIGKILL)
    wait_for(lambda: not alive(processes), lambda: f"the end of {alive(processes)}")
    time.sleep(OUTAGE_SECONDS + 0.5)
    server.start().ready()

    assert [going.view(player) | {"now": None} for player in going.tokens] == before
    assert going.play()["status"] == "finished"
    paused = timed.wait_for(lambda view: view["status"] == "paused")
    assert (paused["pause_reason"], paused["phase"]) == ("outage", "guessing")
    assert (paused["board"]["harmony"], paused["board"]["discord"]) == (0, 0)
    assert paused["remaining_seconds"] == 3


def test_lan_opens_the_port_and_shows_its_address_and_a_second_run_is_refused(serve, tmp_path):
    # A machine with no network is told its address, as an organizer would have to.
    found = lan_addresses()
    server = serve("--lan", GAMENIGHT_PUBLIC_URL="" if found else "http://party.test")
    public_url = f"http://{found[0]}:{server.port}" if found else "http://party.test"
    assert f"{public_url}/play" in server.log
    assert "▀" in server.log
    assert child(server, " web ").environ()["GAMENIGHT_PUBLIC_URL"] == public_url
    assert listening_on(server) == {("0.0.0.0", server.port)}
    assert server.status("/") == 200

    second = serve(wait=False)
    assert second.wait() == 1
    assert f"Another gamenight keeps its games in {tmp_path}." in second.log
    assert server.status("/readyz") == 200


def test_it_uses_the_redis_and_the_path_that_it_is_given(serve, connect, redis_url, tmp_path):
    server = serve(REDIS_URL=redis_url, GAMENIGHT_PUBLIC_URL="https://example.org/games")
    assert f"ready at {server.url}/games/" in server.log
    table = connect(f"{server.url}/games").table("aficionado")
    assert server.status(f"/games/tv/{table.id}") == 200
    assert list(tmp_path.iterdir()) == []
