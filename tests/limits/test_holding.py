"""What one caller can make a process hold: connections, bodies, replies and streams."""

import re
import resource
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import httpx
import pytest

from gamenight.sessions.clock import OUTAGE_MS
from gamenight_cli.open_files import OTHER_FILES
from tests.decks.saving import RIDDLES, as_csv
from tests.harness import processes
from tests.harness.network import free_port
from tests.harness.night import HostedNight
from tests.harness.programs import ROOT
from tests.harness.waiting import wait_for
from tests.limits.sockets import Sockets, answered, refusal, status
from tests.limits.venue import MB, PROXY

# A process with few descriptors shares out what it has, in the same proportions.
PLACES = 600
REQUESTS, IDLE, STREAMS = 150, 150, 300
FEW_FILES = ("sh", "-c", f'ulimit -n {PLACES + OTHER_FILES}; exec "$@"', "sh")
CALLBACK = "/_tv/_dash-update-component"
BOTH_WAYS = pytest.mark.parametrize("proxied", [False, True], ids=["directly", "by a proxy"])


@pytest.fixture
def small(open_venue, monkeypatch):
    monkeypatch.setattr(processes, "GAMENIGHT", (*FEW_FILES, *processes.GAMENIGHT))
    return open_venue()


@pytest.fixture
def sockets():
    with ExitStack() as opened:
        yield lambda *where: opened.enter_context(closing(Sockets(*where)))


@pytest.fixture
def changed(launcher, monkeypatch, connect):
    """Starts an API process with its limits on, and some constants smaller."""

    def start(module, **constants):
        code = (
            f"import {module} as m; vars(m).update({constants}); "
            "from gamenight_cli.main import main; main()"
        )
        monkeypatch.setattr(processes, "GAMENIGHT", (sys.executable, "-c", code))
        server = launcher.role("api", env={"GAMENIGHT_RATE_LIMITS": "on"})
        return server, connect(server.url)

    return start


def open_streams(server):
    metrics = httpx.get(f"{server.url}/metrics", trust_env=False).text
    return float(re.search(r"^gamenight_streams (.+)", metrics, re.MULTILINE)[1])


def admitted(caller, path="/api/v1/games"):
    with closing(caller.get(path)) as client:
        return status(client) == 200


def test_unfinished_posts_take_only_their_address_s_share(small, sockets):
    with small.bystanders() as others:
        for proxied in (False, True):
            caller = sockets(small.port, small.address(), proxied)
            posts = [caller.post("/api/v1/sessions", 100) for _ in range(2 * PLACES)]
            wait_for(lambda: len(answered(posts)) == len(posts) - REQUESTS, "refusals")  # noqa: B023
            code, detail = refusal(caller.get("/api/v1/games"))
            assert (code, "150 requests at once" in detail) == ("rate_limited", True)
            # One that has yet to say a word is refused only if it is known to be the flood's.
            silent = caller.connect()
            assert admitted(sockets(small.port, small.address(), proxied), "/readyz")
            assert proxied or refusal(silent) == (code, detail)
            others.play_on()
            caller.close()
            wait_for(lambda: admitted(caller), "its places to be free")  # noqa: B023


def test_an_address_s_oldest_idle_connections_make_room_for_its_newest(small, sockets):
    caller, other = (sockets(small.port, small.address()) for _ in range(2))
    kept = other.connect()
    with small.bystanders():
        idle = [caller.connect() for _ in range(2 * PLACES)]
        idle[-1].sendall(b"GET /unfinished")
        wait_for(lambda: answered(idle) == idle[:-IDLE], "the oldest to be closed")
        assert admitted(caller)
    assert not answered([kept])

    proxy = sockets(small.port, PROXY)
    pooled = [proxy.connect() for _ in range(2 * IDLE)]
    assert admitted(proxy)
    assert not answered(pooled)
    for _ in range(2 * PLACES):
        proxy.connect()
    assert admitted(other)

    huge = caller.connect()
    huge.sendall(caller.head("GET", "/", {f"X-{n}": "x" * 7000 for n in range(5)}))
    assert status(huge) == 431


@BOTH_WAYS
def test_unfinished_callbacks_hold_only_so_many_bytes(venue, sockets, proxied):
    caller = sockets(venue.port, venue.address(), proxied)
    with venue.bystanders() as others:
        posts = [caller.post(CALLBACK, 6 * MB, b" " * (6 * MB - 1)) for _ in range(60)]
        wait_for(lambda: len(answered(posts)) >= 55, "refusals")
        code, detail = refusal(answered(posts)[0])
        assert (code, "32 MB" in detail) == ("rate_limited", True)
        others.play_on()
    caller.close()
    wait_for(lambda: admitted(caller), "room again")


def test_many_addresses_together_hold_only_so_many_bytes(venue, sockets):
    with venue.bystanders():
        callers = [sockets(venue.port, venue.address()) for _ in range(12)]
        posts = [c.post(CALLBACK, 6 * MB, b" " * (6 * MB - 1)) for c in callers for _ in range(4)]
        wait_for(lambda: len(answered(posts)) >= 48 - 22, "refusals")
        code, detail = refusal(answered(posts)[0])
        assert (code, "128 MB" in detail) == ("unavailable", True)


def test_replies_that_nobody_reads_hold_only_so_many_bytes(launcher, sockets):
    port = free_port()
    command = [sys.executable, "-m", "tests.cli.slow_site", port, "unused"]
    launcher.adopt(processes.Server(command, launcher.path("site.log"), port, cwd=ROOT)).ready()
    caller = sockets(port, "127.0.0.2")
    assert [status(caller.get("/megabytes/4")) for _ in range(10)] == [200] * 8 + [429] * 2
    assert "32 MB" in refusal(caller.opened[-1])[1]
    caller.close()
    wait_for(lambda: admitted(caller), "room again")


def test_a_script_that_a_whole_hall_is_loading_counts_once(launcher, sockets):
    server = launcher.role("dashboard", env={"GAMENIGHT_RATE_LIMITS": "on"})
    script = "/_tv/_dash-component-suites/plotly/package_data/plotly.min.js"
    hall = sockets(server.port, "127.0.0.2")
    for _ in range(40):
        (tv := hall.connect()).sendall(hall.head("GET", script, {"Accept-Encoding": "gzip"}))
        assert status(tv) == 200


def test_a_slow_body_gets_through_and_a_trickle_does_not(changed, sockets):
    server, _ = changed("gamenight_cli.server.connections", PATIENCE_SECONDS=2)
    caller, deck = sockets(server.port, "127.0.0.2"), as_csv(RIDDLES).ljust(20_000, b"\n")
    slow = caller.post("/api/v1/decks?game=aficionado&language=fr", len(deck), b"", "text/csv")
    trickle = caller.post("/api/v1/sessions", 1000)
    stopped = caller.post("/api/v1/decks?game=affinity", MB, b"x" * (MB - 1), "text/csv")
    for start in range(0, len(deck), 500):
        slow.sendall(deck[start : start + 500])
        trickle.sendall(b" ")
        time.sleep(0.1)
    assert answered([trickle])
    for late in (trickle, stopped):
        code, detail = refusal(late)
        assert (code, "2 KB a second" in detail) == ("malformed", True)
    assert status(slow) == 201


def test_a_reply_that_is_never_read_is_given_up(changed, sockets):
    server, _ = changed("gamenight_cli.server.connections", PATIENCE_SECONDS=1)
    caller = sockets(server.port, "127.0.0.2")
    client = caller.connect()
    client.sendall(caller.head("GET", "/api/v1/openapi.json") * 20)
    assert status(client) == 200
    (worker,) = server.descendants()
    ours = client.getsockname()
    wait_for(lambda: all(c.raddr != ours for c in worker.net_connections()), "it to be closed")
    assert "Traceback" not in server.log


def test_streams_on_your_own_lobbies_take_only_your_share(small, sockets):
    with small.bystanders():
        for proxied in (False, True):
            api = small.caller()
            caller = sockets(small.port, api.address, proxied)
            one, two = (api.table("affinity", 0, start=False) for _ in range(2))
            assert caller.streams(one.path, 200) + caller.streams(two.path, 100) == [200] * STREAMS
            for path in ("stream", "events?after=99&wait_seconds=20"):
                code, detail = refusal(caller.get(f"/api/v1{two.path}/{path}"))
                assert (code, "300 streams" in detail) == ("rate_limited", True)
            assert sockets(small.port, small.address(), proxied).streams(two.path, 1) == [200]
            caller.close()
            wait_for(lambda: open_streams(small) < 5, "its places to be free")


def test_nobody_crowds_out_a_table_s_or_a_night_s_own_screens(venue, sockets):
    api = venue.caller()
    night, caller = HostedNight(api), sockets(venue.port, api.address)
    guests = [night.tokens[guest] for guest in night.crowd(2)]
    table = night.table("affinity")
    players, members = [*table.tokens.values()], [table.join_audience() for _ in range(2)]
    watched = f"/sessions/{table.view()['watch_id']}"
    night_watched = f"/nights/{night.overview()['watch_id']}"
    overview = f"{night.path}/overview"
    crowds = [
        ((watched, None), [(table.path, None), (watched, members[0])]),
        ((table.path, None), [(table.path, players[0]), (table.path, night.token)]),
        ((table.path, players[0]), [(table.path, players[1]), (table.path, table.host_token)]),
        ((watched, members[0]), [(watched, members[1])]),
        ((f"{night_watched}/overview", None), [(overview, None)]),
        ((overview, guests[0]), [(f"{night.path}/guests/me", guests[1]), (overview, night.token)]),
        ((night_watched, None), [(night.path, None)]),
        ((night.path, None), [(night.path, night.token)]),
    ]
    with venue.bystanders():
        for (path, token), others in crowds:
            assert caller.streams(path, 201, token)[-2:] in ([200, 429], [429, 429])
            code, detail = refusal(caller.opened[-1])
            assert (code, "200 streams" in detail) == ("rate_limited", True)
            for own_path, own_token in others:
                assert caller.streams(own_path, 1, own_token) == [200], own_path
            if not token:
                # The console's link for a TV has the watch id.
                assert sockets(venue.port, venue.address()).streams(path, 1) == [200], path


def test_an_abandoned_long_poll_frees_its_place(launcher, connect, sockets):
    server = launcher.role("api")
    table, caller = connect(server.url).table("affinity"), sockets(server.port, "127.0.0.2")
    poll = f"/api/v1{table.path}/events?after=99&wait_seconds=25"
    polls = [caller.get(poll) for _ in range(200)]
    wait_for(lambda: open_streams(server) == 200, "them all to wait")
    assert caller.streams(table.path, 1) == [429]
    polls.pop().close()
    wait_for(lambda: caller.streams(table.path, 1) == [200], "a place")
    # So it was not the end of their wait that freed one.
    assert not answered(polls)


def test_streams_that_are_not_read_hold_only_so_many_bytes(venue, sockets):
    api = venue.caller()
    night, caller = HostedNight(api), sockets(venue.port, api.address)
    night.crowd(180)
    night.seat("affinity", table_size=3)
    night.control("start")
    with venue.bystanders():
        statuses = caller.streams(night.path, 200) + caller.streams(night.path, 200, night.token)
        assert statuses[0] == 200
        code, detail = refusal(caller.opened[-1])
        assert (code, "32 MB" in detail) == ("rate_limited", True)
    caller.close()
    wait_for(lambda: caller.streams(night.path, 1) == [200], "room again")


@contextmanager
def every_place_taken(venue, sockets):
    callers = [sockets(venue.port, venue.address()) for _ in range(5)]
    for caller in callers:
        for _ in range(REQUESTS):
            caller.post("/api/v1/sessions", 100)
    wait_for(lambda: venue.server.status("/readyz") == 503, "it to be unready")
    assert venue.server.status("/healthz") == 200
    code, detail = refusal(sockets(venue.port, venue.address()).get("/api/v1/games"))
    assert (code, "570 connections" in detail) == ("unavailable", True)
    yield
    for caller in callers:
        caller.close()


@contextmanager
def no_descriptor_left(venue, _sockets):
    (worker,) = (
        process
        for process in venue.server.descendants()
        if not process.children()
        and any(c.laddr[1] == venue.port for c in process.net_connections())
    )
    before = worker.rlimit(resource.RLIMIT_NOFILE)
    used = {int(entry.name) for entry in Path(f"/proc/{worker.pid}/fd").iterdir()}
    worker.rlimit(resource.RLIMIT_NOFILE, (min(set(range(before[0])) - used), before[1]))
    yield
    worker.rlimit(resource.RLIMIT_NOFILE, before)


@pytest.mark.parametrize("shut", [every_place_taken, no_descriptor_left])
def test_a_timed_game_pauses_while_the_process_takes_no_requests(small, sockets, shut):
    table = small.caller().table("affinity", start=False, options={"compose_seconds": 10})
    table.control("start")
    with shut(small, sockets):
        time.sleep(OUTAGE_MS / 1000 + 1.5)
    small.server.ready()
    view = table.wait_for(lambda view: view["status"] == "paused" or view["turn"] > 1)
    assert view["pause_reason"] == "outage"
