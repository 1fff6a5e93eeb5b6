"""Redis's clock goes forward an hour, and then back by half of that."""

from datetime import datetime

import pytest

from gamenight.service.commit.limits import Rate
from gamenight.service.tokens import digest
from tests.api.calls import call
from tests.harness.clocks import SteppingClock
from tests.harness.night import HostedNight
from tests.harness.redis_servers import start_redis
from tests.harness.waiting import wait_for


@pytest.fixture
def clock(launcher):
    return SteppingClock(launcher)


@pytest.fixture
def redis(launcher, clock):
    return start_redis(launcher, env=clock.env)


@pytest.fixture
def api(launcher, connect, redis, clock):
    """Once the step forward has been taken for an outage."""
    env = {"REDIS_URL": redis.url, "GAMENIGHT_RATE_LIMITS": "on"}
    server = launcher.role("serve", env=env)
    clock.step(3600)
    heartbeat = f"{server.env['GAMENIGHT_KEY_PREFIX']}:heartbeat"
    wait_for(lambda: redis.client.hget(heartbeat, "gap_to"), "a beat")
    return connect(server.url)


def seconds(view, until):
    return (datetime.fromisoformat(until) - datetime.fromisoformat(view["now"])).total_seconds()


def test_a_timer_keeps_its_length_and_a_new_table_meets_no_outage(api, clock):
    old = api.table("affinity", options={"compose_seconds": 200})
    night = HostedNight(api)
    night.crowd(3)
    night.seat("affinity", minutes=10)
    night.control("start")
    clock.step(-1800)
    view = old.wait_for(lambda view: seconds(view, view["deadline"]) <= 200)
    assert seconds(view, view["deadline"]) > 150
    night.control("announce", text="Pizza")
    overview = night.overview()
    assert 550 < seconds(overview, overview["round"]["deadline"]) <= 600

    new = api.table("affinity", options={"compose_seconds": 2})
    new.wait_for(lambda view: view["wait"] > 1 or view["status"] == "paused")
    assert "timeout" in [event["type"] for event in new.events()]


def test_rate_limits_and_presence_do_not_last_for_the_step(api, clock, redis, settings):
    table = api.table("affinity", options={"compose_seconds": None})
    stream = table.stream("p2")
    wait_for(lambda: table.room()["connected"] == ["p2"], "the phone to show")
    stream.close()

    def rename():
        seat = f"{table.path}/players/p1"
        return call(api, "PATCH", seat, {"name": "Zoe"}, table.tokens["p1"]).status_code

    assert rename() == 200
    # As a flood would leave it.
    counter = Rate.WRITES.counter(digest(table.tokens["p1"]))
    redis.client.set(f"{settings.key_prefix}:rate:{counter}", Rate.WRITES.most, px=1000)
    clock.step(-1800)
    wait_for(lambda: rename() == 200, "the second to end")
    wait_for(lambda: table.room()["connected"] == [], "the phone to be away")
