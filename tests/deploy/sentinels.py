"""The state of the `ha` overlay's Redis and Sentinel pods."""

from contextlib import suppress

from redis import RedisError

from tests.harness.waiting import wait_for

MEMBERS = ("redis-0", "redis-1", "redis-2")
SENTINELS = ("sentinel-0", "sentinel-1", "sentinel-2")


def opinions(pods):
    """What each Sentinel says of the primary."""
    return [pods[name].redis.sentinel_master("gamenight") for name in SENTINELS]


def settled(pods):
    """The primary, once both replicas follow it and every Sentinel knows everyone."""

    def primary():
        with suppress(RedisError):
            known = {(s["port"], s["num-slaves"], s["num-other-sentinels"]) for s in opinions(pods)}
            for member in (pods[name] for name in MEMBERS):
                if known == {(member.port, 2, 2)}:
                    return member.redis.info().get("min_slaves_good_slaves") == 2 and member
        return None

    return wait_for(primary, "a primary with two replicas", 120)


def stop_gently(member):
    """A replica refuses to exit while it writes what it has just copied."""
    busy = ("aof_rewrite_in_progress", "aof_rewrite_scheduled")
    wait_for(lambda: not any(map(member.redis.info().get, busy)), "its file to be written")
    member.stop(seconds=30)
