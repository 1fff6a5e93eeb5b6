"""The `ha` overlay's Redis and Sentinel pods, through what a cluster does to them."""

from contextlib import suppress

import pytest
from redis import RedisError

from tests.deploy.containers import Kubernetes
from tests.deploy.sentinels import MEMBERS, SENTINELS, opinions, settled, stop_gently
from tests.harness.waiting import wait_for

# In a waiting member's looks, of one a second.
LONGER_THAN_A_FAILOVER = 7


def leads(member):
    with suppress(RedisError):
        return member.redis.info()["role"] == "master"
    return False


def test_data_outlives_a_lost_volume_and_a_restart_of_everything_with_a_new_password(launcher):
    pods = Kubernetes(launcher, "overlays/ha").start(*MEMBERS, *SENTINELS)
    first = settled(pods)
    first.redis.pipeline(transaction=False).set("move", "kept").wait(2, 0).execute()

    first.lose_volume()
    first.start().healthy()
    second = settled(pods)
    assert second is not first
    assert [pods[name].redis.get("move") for name in MEMBERS] == ["kept"] * 3

    pods["sentinel-0"].lose_volume()
    pods["sentinel-0"].start().healthy()
    assert f"monitor master gamenight localhost {second.port}" in pods["sentinel-0"].log

    for name in (*SENTINELS, *MEMBERS):
        pods[name].kill()
        pods[name].env["REDISCLI_AUTH"] = "another-password"
    pods.start(*MEMBERS, *SENTINELS)
    assert leads(second)
    assert second.redis.get("move") == "kept"
    assert second.redis.config_get("min-replicas-to-write") == {"min-replicas-to-write": "1"}


def test_ha_takes_over_the_base_s_volume_and_restores_a_backup(launcher):
    pods = Kubernetes(launcher, "overlays/ha")
    lone = pods["redis-0"]
    as_member, lone.command = lone.command, ["sh", lone.localise("/etc/redis/start.sh")]
    pods.start("redis-0")
    lone.redis.set("move", "backed up")
    pods.start(*SENTINELS, "redis-1", "redis-2")
    backup = pods["redis-1"].execute("sh", "/etc/redis/backup.sh").stdout
    lone.redis.set("move", "later")

    lone.command = as_member
    for name in MEMBERS:
        (pods[name].cwd / "restore.rdb").write_bytes(backup)
        stop_gently(pods[name])
    pods.start(*MEMBERS)
    assert [pods[name].redis.get("move") for name in MEMBERS] == ["backed up"] * 3


def test_a_primary_that_returns_during_a_failover_takes_no_moves_that_would_be_discarded(launcher):
    pods = Kubernetes(launcher, "overlays/ha").start(*MEMBERS, *SENTINELS)
    first = settled(pods)
    first.kill()
    wait_for(
        lambda: any(each["is_odown"] or each["port"] != first.port for each in opinions(pods)),
        "a failover",
    )
    first.start().healthy()
    returned_as_primary = leads(first)
    wait_for(lambda: all("failover" not in each["flags"] for each in opinions(pods)), "its end")
    assert returned_as_primary == (settled(pods) is first)


@pytest.mark.parametrize("emptied", ["the primary", "a replica"])
def test_a_member_that_lost_its_volume_and_starts_first_erases_no_other(launcher, emptied):
    pods = Kubernetes(launcher, "overlays/ha").start(*MEMBERS, *SENTINELS)
    primary = settled(pods)
    primary.redis.pipeline(transaction=False).set("move", "kept").wait(2, 0).execute()
    replicas = [pods[name] for name in MEMBERS if pods[name] is not primary]
    # Replicas first, so that none is promoted.
    for member in (*replicas, primary):
        stop_gently(member)

    empty, *others = (primary, *replicas) if emptied == "the primary" else (*replicas, primary)
    empty.lose_volume()
    empty.start().wait_until(
        lambda: empty.log.count("This volume is empty") > LONGER_THAN_A_FAILOVER or leads(empty),
        "it waited, or became the primary",
    )
    if empty is primary:
        for member in others:
            member.env["WAIT_FOR_PRIMARY_SECONDS"] = "1"
    pods.start(*(member.name for member in others))
    assert [pods[name].healthy().redis.get("move") for name in MEMBERS] == ["kept"] * 3
