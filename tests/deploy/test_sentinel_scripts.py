"""The `ha` overlay's Redis and Sentinel pods, through what a cluster does to them."""

import shutil
from contextlib import suppress

from redis import RedisError

from tests.deploy.containers import Kubernetes
from tests.harness.waiting import wait_for

MEMBERS = ("redis-0", "redis-1", "redis-2")
SENTINELS = ("sentinel-0", "sentinel-1", "sentinel-2")


def settled(pods):
    """The primary, once both replicas follow it and every Sentinel knows everyone."""

    def primary():
        with suppress(RedisError):
            states = [pods[name].redis.sentinel_master("gamenight") for name in SENTINELS]
            known = {(s["port"], s["num-slaves"], s["num-other-sentinels"]) for s in states}
            for member in (pods[name] for name in MEMBERS):
                if known == {(member.port, 2, 2)}:
                    return member.redis.info().get("min_slaves_good_slaves") == 2 and member
        return None

    return wait_for(primary, "a primary with two replicas", 120)


def test_data_outlives_a_lost_volume_and_a_restart_of_everything_with_a_new_password(launcher):
    pods = Kubernetes(launcher, "overlays/ha").start(*MEMBERS, *SENTINELS)
    first = settled(pods)
    first.redis.pipeline(transaction=False).set("move", "kept").wait(2, 0).execute()

    first.kill()
    shutil.rmtree(first.cwd / "appendonlydir")
    first.start().healthy()
    second = settled(pods)
    assert second is not first
    assert [pods[name].redis.get("move") for name in MEMBERS] == ["kept"] * 3

    pods["sentinel-0"].kill()
    (pods["sentinel-0"].cwd / "sentinel.conf").unlink()
    pods["sentinel-0"].start().healthy()
    assert f"monitor master gamenight localhost {second.port}" in pods["sentinel-0"].log

    for name in (*SENTINELS, *MEMBERS):
        pods[name].kill()
        pods[name].env["REDISCLI_AUTH"] = "another-password"
    pods.start(*MEMBERS, *SENTINELS)
    assert second.redis.info()["role"] == "master"
    assert second.redis.get("move") == "kept"
    assert second.redis.config_get("min-replicas-to-write") == {"min-replicas-to-write": "1"}
