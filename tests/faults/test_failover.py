import time
from collections import Counter
from contextlib import closing

import pytest
from redis import RedisError

from tests.faults.crowd import TABLES, Crowd
from tests.harness.redis_servers import start_redis
from tests.harness.waiting import wait_for

REPLICATED = ("--min-replicas-to-write", "1", "--repl-diskless-sync-delay", "0")
SENTINEL = """
sentinel monitor gamenight 127.0.0.1 {port} 2
sentinel down-after-milliseconds gamenight 2000
sentinel failover-timeout gamenight 4000
"""


class Replicated:
    """Three Redis servers, watched by three Sentinels."""

    def __init__(self, launcher):
        first = start_redis(launcher, *REPLICATED)
        following = f"replicaof 127.0.0.1 {first.port}\n"
        self.servers = [
            first,
            *(start_redis(launcher, *REPLICATED, config=following) for _ in "ab"),
        ]
        wait_for(lambda: self._replicas(first) == 2, "the replicas to follow")
        config = SENTINEL.format(port=first.port)
        self.sentinels = [start_redis(launcher, "--sentinel", config=config) for _ in "abc"]

    def primary(self, other_than=None):
        """The primary, once the Sentinels know each other, agree on it, and it takes writes."""

        def agreed():
            seen = [each.client.sentinel_master("gamenight") for each in self.sentinels]
            if all(each["num-other-sentinels"] == 2 and each["num-slaves"] == 2 for each in seen):
                for server in self.servers:
                    if server is not other_than and {each["port"] for each in seen} == {
                        server.port
                    }:
                        return self._replicas(server) and server
            return None

        return wait_for(agreed, "the Sentinels to agree on a primary")

    @staticmethod
    def _replicas(server):
        try:
            return server.client.info("replication").get("min_slaves_good_slaves", 0)
        except RedisError:
            return 0


@pytest.mark.parametrize("fault", ["kill", "freeze"])
def test_games_go_on_through_a_failover(launcher, connect, fault):
    redis = Replicated(launcher)
    addresses = ",".join(f"127.0.0.1:{each.port}" for each in redis.sentinels)
    env = {"REDIS_URL": "", "GAMENIGHT_SENTINELS": addresses}
    roles = [
        launcher.role(name, env=env, wait=False) for name in ("api", "api", "worker", "worker")
    ]
    api = connect(*(role.ready().url for role in roles[:2]), patience=90)
    primary = redis.primary()

    with closing(Crowd(api)) as crowd:
        crowd.play_on()
        getattr(primary, fault)()
        began = time.monotonic()
        redis.primary(other_than=primary)
        crowd.play_on()
        resumed = time.monotonic() - began
        # It comes back believing that it is still the primary.
        primary.thaw()
        crowd.finish()

    lost = 0
    for game in crowd.games:
        acknowledged, logged = Counter(game.acknowledged()), Counter(game.logged())
        assert not logged - acknowledged
        lost += (acknowledged - logged).total()
        game.assert_ended_well()
    for role in roles:
        role.ready()
    print(f"{fault}: {lost} of {crowd.moves()} moves lost; in play again after {resumed:.1f} s")
    # Replication is asynchronous, so what was in flight may be lost, but no more.
    assert lost <= TABLES
