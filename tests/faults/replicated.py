"""Three Redis servers with their append-only files, watched by three Sentinels."""

from redis import RedisError

from gamenight_cli.local.redis_server import DURABLE
from tests.faults.wire import Wire
from tests.harness.network import free_port
from tests.harness.redis_servers import RedisServer, start_redis
from tests.harness.waiting import wait_for

REPLICATED = ("--min-replicas-to-write", "1", "--repl-diskless-sync-delay", "0")
SENTINEL = """
sentinel monitor gamenight 127.0.0.1 {port} 2
sentinel down-after-milliseconds gamenight {patient}
sentinel failover-timeout gamenight 4000
"""
# A busy machine must not start a failover that the test did not ask for.
PATIENT_MS, WATCHFUL_MS = 120_000, 2_000


class Member(RedisServer):
    """Everyone but the test reaches it through its `wire`."""

    def __init__(self, folder, env):
        self.wire = Wire(port := free_port())
        announced = ("--replica-announce-port", self.wire.port)
        super().__init__(folder, *DURABLE, *REPLICATED, *announced, port=port, env=env)

    def follow(self, primary):
        """From its next start."""
        role = "" if primary is self else f"replicaof 127.0.0.1 {primary.wire.port}\n"
        (self.folder / "redis.conf").write_text(role)
        return self

    def kill(self):
        super().kill()
        self.wire.cut()

    def replicas_online(self):
        try:
            info = self.client.info("replication")
        except RedisError:
            return 0
        return sum(info[f"slave{n}"]["state"] == "online" for n in range(info["connected_slaves"]))


class Replicated:
    """`env` is for the servers, and `settings` for the roles that use them."""

    def __init__(self, launcher, env=None):
        self.members = []
        for _ in range(3):
            self.members.append(member := Member(launcher.path("redis"), env))
            launcher.adopt(member.follow(self.members[0])).ready()
        self.primary = self.members[0]
        wait_for(lambda: self.primary.replicas_online() == 2, "the replicas to follow")
        config = SENTINEL.format(port=self.primary.wire.port, patient=PATIENT_MS)
        self._sentinels = [start_redis(launcher, "--sentinel", config=config) for _ in range(3)]
        addresses = ",".join(f"127.0.0.1:{each.port}" for each in self._sentinels)
        self.settings = {
            "REDIS_URL": "",
            "GAMENIGHT_SENTINELS": addresses,
            "GAMENIGHT_MIN_REPLICAS": "1",
        }

    @property
    def replicas(self):
        return [member for member in self.members if member is not self.primary]

    def whole(self):
        """Wait until both replicas follow, and the Sentinels could promote either."""
        wait_for(
            lambda: self.primary.replicas_online() == 2 and all(map(_knows_all, self._sentinels)),
            "the replicas to follow, and the Sentinels to know it",
        )

    def promote(self):
        """Have the Sentinels miss the primary, and return in the middle of their failover."""
        self._miss_after(WATCHFUL_MS)
        wait_for(lambda: any("MASTER MODE" in each.log for each in self.replicas), "a promotion")

    def move_by_hand(self):
        self._sentinels[0].client.execute_command("SENTINEL FAILOVER gamenight")

    def fail_over(self):
        """Have the Sentinels miss the primary, and wait until they agree on another."""
        self._miss_after(WATCHFUL_MS)
        self.primary = wait_for(self._promoted, "the Sentinels to agree on a new primary")
        self._miss_after(PATIENT_MS)

    def restart(self, member):
        member.follow(self.primary).start().ready()

    def close(self):
        for member in self.members:
            member.wire.close()

    def _miss_after(self, milliseconds):
        for sentinel in self._sentinels:
            sentinel.client.sentinel_set("gamenight", "down-after-milliseconds", milliseconds)

    def _promoted(self):
        named = {each.client.sentinel_master("gamenight")["port"] for each in self._sentinels}
        return next((each for each in self.replicas if named == {each.wire.port}), None)


def _knows_all(sentinel):
    others = sentinel.client.sentinel_master("gamenight")["num-other-sentinels"]
    replicas = sentinel.client.sentinel_slaves("gamenight")
    return others == 2 and [each["flags"] for each in replicas] == ["slave", "slave"]
