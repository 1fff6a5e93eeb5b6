"""Checking that Redis's user may do all that we do: a script that is stopped is half stored."""

from redis import Redis
from redis.exceptions import NoPermissionError

from gamenight.settings import Settings, SettingsError
from gamenight.store.scripts import Script

ENOUGH = "~* &* +@all -@dangerous +info"

# Ours and RQ's, by the arguments that Redis needs to judge each. `{}` is a key, or a channel.
_ON_KEYS = {
    "{}": "del exists get hgetall hkeys hlen hvals incr llen pexpiretime pttl smembers type zcard",
    "{} 1": "expire hdel hget hmget hstrlen incrby lindex pexpire pexpireat rpush sadd srem zrem",
    "{} 1 1": "hincrby hset hsetnx lrange lrem lset zadd zrange zrangebyscore zremrangebyscore",
    "{} 1 nx": "set",
    "{0} {0} left right 1": "blmove",
}
_ON_CHANNELS = {"{} 1": "publish", "{}": "subscribe unsubscribe"}
_OTHERS = {"": "exec multi ping time", "0": "scan", "0 0": "eval evalsha"}


def commands(settings: Settings) -> list[str]:
    forms = [*_ON_KEYS.items(), *_ON_CHANNELS.items(), *_OTHERS.items()]
    forms += [("0 0", "wait")] if settings.min_replicas else []
    name = f"{settings.key_prefix}:any"
    return [f"{each} {form.format(name)}" for form, names in forms for each in names.split()]


def check_rights(client: Redis, settings: Settings) -> None:
    """Raises RedisError if it cannot be reached."""
    try:
        refused = {name.decode() for name in Script(client, "rights")((), commands(settings))}
    except NoPermissionError:
        raise _lacking("run scripts (`+@scripting`)") from None
    on_keys, on_channels = ({*" ".join(each.values()).split()} for each in (_ON_KEYS, _ON_CHANNELS))
    if on_keys <= refused:
        raise _lacking(f"use our keys (`~{settings.key_prefix}:*`)")
    if refused & on_channels:
        raise _lacking(f"use our channels (`&{settings.key_prefix}:* +@pubsub`)")
    if refused:
        raise _lacking(f"send {', '.join(sorted(refused)).upper()}")


def _lacking(right: str) -> SettingsError:
    return SettingsError(f"REDIS_URL names a user who may not {right}. `{ENOUGH}` is enough.")
