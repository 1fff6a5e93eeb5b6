"""With Redis down, frozen or full, clients are told so at once, and nothing needs a restart."""

import signal
from contextlib import closing

import httpx
import pytest

from gamenight_cli.local.redis_server import DURABLE
from tests.harness.processes import Launcher
from tests.harness.redis_servers import start_redis
from tests.harness.waiting import wait_for

# How long a client may be kept waiting.
ANSWER_SECONDS = 3
ROLES = ("api", "worker")


def limit_memory(redis, size):
    redis.client.config_set("maxmemory", size)


TROUBLES = {
    "down": (lambda redis: redis.kill(), lambda redis: redis.start()),
    "frozen": (lambda redis: redis.freeze(), lambda redis: redis.thaw()),
    "full": (lambda redis: limit_memory(redis, 1), lambda redis: limit_memory(redis, 0)),
}


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    with closing(Launcher(tmp_path_factory.mktemp("trouble"))) as launcher:
        redis = start_redis(launcher, *DURABLE)
        launcher.env = {"REDIS_URL": redis.url, "GAMENIGHT_RATE_LIMITS": "off"}
        yield redis, *(launcher.role(name, wait=False) for name in ROLES)


@pytest.mark.parametrize("trouble", TROUBLES)
def test_a_move_gets_unavailable_and_the_game_goes_on_afterwards(installation, connect, trouble):
    redis, api, worker = installation
    table = connect(api.ready().url).table("affinity", options={"reveal_seconds": 0})
    stream = table.stream()
    player = next(iter(table.tokens))
    cards = {part: cards[0]["id"] for part, cards in table.view(player)["you"]["hand"].items()}

    def compose():
        return httpx.post(
            f"{api.url}/api/v1{table.path}/moves",
            json={"type": "compose", **cards},
            headers={
                "Authorization": f"Bearer {table.tokens[player]}",
                "Idempotency-Key": "k" * 16,
            },
            timeout=ANSWER_SECONDS,
            trust_env=False,
        )

    begin, end = TROUBLES[trouble]
    begin(redis)
    try:
        refused = compose()
        assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
        assert int(refused.headers["Retry-After"]) > 0
        for role in (api, worker):
            if trouble != "full":
                wait_for(lambda: role.status("/readyz") == 503, "it to be unready")  # noqa: B023
            assert role.status("/healthz") == 200
    finally:
        end(redis)

    wait_for(lambda: compose().status_code == 200, "the same move to be accepted")
    assert [event["type"] for event in table.events()].count("compose") == 1
    table.play(until=lambda view: view["turn"] == 4 and view["board"]["sentence"]["votes"])
    table.control("skip")
    # Nobody sends a request now: only the worker can deal the next round.
    stream.wait_for(lambda view: view["board"]["round"] == 2)
    assert worker.ready().running


def test_a_stream_closes_when_redis_has_lost_what_it_showed(launcher, connect):
    redis = start_redis(launcher)
    api = connect(launcher.role("api", env={"REDIS_URL": redis.url}).url, patience=30)
    table = api.table("affinity")
    redis.client.save()
    stream = table.stream()
    table.control("pause")
    stream.wait_for(lambda view: view["status"] == "paused")

    redis.kill()
    redis.start()
    wait_for(lambda: stream.closed, "the stream to close")
    assert table.stream().views[0]["status"] == "playing"


def test_roles_started_before_redis_wait_for_it(launcher, connect):
    redis = start_redis(launcher)
    redis.kill()
    roles = [launcher.role(name, env={"REDIS_URL": redis.url}, wait=False) for name in ROLES]
    for role in roles:
        assert role.ready("/healthz").status("/readyz") == 503
    redis.start()
    api, _ = (role.ready() for role in roles)
    table = connect(api.url).table("affinity", options={"compose_seconds": 1})
    table.stream().wait_for(lambda view: view["status"] == "paused")

    redis.freeze()
    for role in roles:
        role.signal(signal.SIGTERM)
    assert [role.wait(10) for role in roles] == [0, 0]
