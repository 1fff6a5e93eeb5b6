"""The `ha` overlay's Redis and Sentinel pods, through what a cluster does to them."""

from tests.deploy.containers import Kubernetes
from tests.deploy.sentinels import MEMBERS, SENTINELS, settled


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
    assert second.redis.info()["role"] == "master"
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
        pods[name].stop(seconds=30)
    pods.start(*MEMBERS)
    assert [pods[name].redis.get("move") for name in MEMBERS] == ["backed up"] * 3
