"""The lines that an address's requests wait in, and the budgets of the costly ones."""

import time
from contextlib import closing

import gevent
import pytest

from bench.load import stock
from gamenight import pacing
from gamenight.service.errors import RateLimited
from gamenight.settings import Settings
from gamenight_api import budgets, lines
from gamenight_api.app import close_streams, create_app


def compute(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass


def test_an_address_has_a_few_places_which_go_to_its_requests_in_order():
    line, served = lines.Line("reads", 2), []

    def request(address, name):
        line.enter(address)
        served.append(name)

    for name in ("a1", "a2", "a3", "a4", "b1"):
        gevent.spawn(request, name[0], name)
    gevent.idle()
    assert served == ["a1", "a2", "b1"]
    line.leave("a")
    gevent.spawn(request, "a", "a5")
    gevent.idle()
    assert served[3:] == ["a3"]
    for _ in range(2):
        line.leave("a")
    gevent.idle()
    assert served[4:] == ["a4", "a5"]


def test_a_request_that_waits_too_long_is_told_the_limit_and_keeps_no_place(monkeypatch):
    monkeypatch.setattr(lines, "LONGEST_WAIT_SECONDS", 0.01)
    line = lines.Line("reads", 1)
    line.enter("a")
    with pytest.raises(RateLimited, match="1 at a time of one address's reads"):
        line.enter("a")
    line.leave("a")
    line.enter("a")


def test_a_meter_counts_its_own_work_and_not_what_is_done_while_it_waits():
    meter = budgets.Meter()
    compute(0.02)
    gevent.spawn(compute, 0.2).join()
    assert 0.02 <= meter.stop() < 0.2


def test_a_long_loop_rests(monkeypatch):
    rests = []
    monkeypatch.setattr(pacing.time, "sleep", rests.append)
    for _ in pacing.PacedList(range(3)):
        compute(2 * pacing.WORK_SECONDS)
    assert len(rests) >= 3


@pytest.fixture
def send(environment):
    app = create_app(Settings.from_environment(environment | {"GAMENIGHT_RATE_LIMITS": "on"}))

    def send(address, method, path, **more):
        base = {"REMOTE_ADDR": address}
        reply = app.test_client().open(f"/api/v1{path}", method=method, environ_base=base, **more)
        with closing(reply):
            return reply.status_code, reply.get_json(silent=True)

    yield send
    close_streams(app)


def test_past_its_budget_an_address_is_refused_costly_reads_alone_for_a_minute(send, monkeypatch):
    monkeypatch.setattr(lines.COSTLY_READS, "budget", budgets.Budget(1e-6, "costly reads"))
    costly = "GET", "/decks/affinity-en/cards"
    assert send("10.0.0.1", *costly)[0] == 200
    status, problem = send("10.0.0.1", *costly)
    assert status == 429
    assert "seconds of computing a minute for one address's costly reads" in problem["detail"]
    assert send("10.0.0.1", "GET", "/games")[0] == send("10.0.0.2", *costly)[0] == 200
    assert send("10.0.0.1", "POST", "/nights", json={"name": "Gala"})[0] == 201
    later = time.monotonic() + budgets.WINDOW_SECONDS
    monkeypatch.setattr(budgets, "time", type("", (), vars(time) | {"monotonic": lambda: later}))
    assert send("10.0.0.1", *costly)[0] == 200


def test_a_sandboxs_time_is_spent_from_the_budget(send, monkeypatch):
    """Starting the child takes longer than this, and the request's own work less."""
    monkeypatch.setattr(lines.COSTLY_WRITES, "budget", budgets.Budget(0.05, "costly writes"))
    upload = "10.0.0.1", "POST", "/decks?game=affinity"
    assert [send(*upload, json=stock.sentences(60))[0] for _ in range(2)] == [201, 429]
