"""The scripts that start, probe, back up and restore our Redis."""

import re

import pytest
from redis import AuthenticationError, Redis

from tests.deploy.containers import Kubernetes


@pytest.fixture
def server(launcher):
    return Kubernetes(launcher, "base").start("redis-0")["redis-0"]


def test_redis_needs_its_password_appends_to_disk_and_never_evicts(server):
    with pytest.raises(AuthenticationError):
        Redis.from_url(f"redis://127.0.0.1:{server.port}", protocol=2).ping()
    assert server.redis.config_get("maxmemory-policy") == {"maxmemory-policy": "noeviction"}
    server.redis.set("move", "acknowledged")
    server.kill()
    assert not all(map(server.passes, server.probes))
    assert server.start().healthy().redis.get("move") == "acknowledged"
    assert server.env["REDISCLI_AUTH"] not in server.log


@pytest.mark.parametrize("password", ["", "with/slash", "two words", "line\n"])
def test_a_password_that_would_break_the_url_stops_redis_with_the_reason(launcher, password):
    server = Kubernetes(launcher, "base", {"redis-password": password})["redis-0"]
    assert launcher.adopt(server).wait() == 1
    assert "redis-password must be" in server.log


def test_a_restore_happens_once_and_keeps_the_data_that_it_replaces(server):
    server.redis.set("move", "backed up")
    backup = server.execute("sh", "/etc/redis/backup.sh").stdout
    server.redis.set("move", "later")
    (server.cwd / "restore.rdb").write_bytes(backup)
    assert server.start().healthy().redis.getset("move", "after") == "backed up"
    assert server.start().healthy().redis.get("move") == "after"
    assert any(b"later" in kept.read_bytes() for kept in server.cwd.glob("before-restore-*/*/*"))


@pytest.mark.parametrize("length", [0, -12])
def test_a_backup_that_was_cut_short_is_set_aside_and_nothing_is_lost(server, length):
    backup = server.execute("sh", "/etc/redis/backup.sh").stdout
    server.redis.set("move", "later")
    (server.cwd / "restore.rdb").write_bytes(backup[:length])
    assert server.start().healthy().redis.get("move") == "later"
    assert "not a whole backup" in server.log


def test_a_backup_that_fails_says_so_and_writes_nothing(server):
    server.stop()
    backup = server.execute("sh", "/etc/redis/backup.sh")
    assert (backup.returncode, backup.stdout) == (1, b"")


def test_zeros_after_a_power_cut_are_set_aside_with_a_line_in_the_log(server):
    server.redis.set("move", "acknowledged")
    server.kill()
    (file,) = server.cwd.glob("appendonlydir/*.incr.aof")
    file.write_bytes(file.read_bytes() + bytes(4096))
    assert server.start().healthy().redis.get("move") == "acknowledged"
    assert "4096 bytes are set aside" in server.log


@pytest.mark.parametrize("backed_up", [True, False])
def test_a_damaged_snapshot_is_refused_until_it_is_restored_or_set_aside(server, backed_up):
    server.redis.set("move", "backed up")
    backup = server.execute("sh", "/etc/redis/backup.sh").stdout
    (server.cwd / "restore.rdb").write_bytes(backup)
    server.start().healthy().redis.bgrewriteaof()
    server.wait_until(lambda: not server.redis.info()["aof_rewrite_in_progress"], "a rewrite")
    server.kill()
    (base,) = server.cwd.glob("appendonlydir/*.base.rdb")
    base.write_bytes(spoilt := base.read_bytes().replace(b"backed up", b"backed UP"))
    assert (server.start().wait(), base.read_bytes()) == (1, spoilt)
    if backed_up:
        (server.cwd / "restore.rdb").write_bytes(backup)
    else:
        server.env["REDIS_SET_ASIDE"] = re.search(r"REDIS_SET_ASIDE=(\S+)", server.log)[1]
    assert server.start().healthy().redis.get("move") == ("backed up" if backed_up else None)
