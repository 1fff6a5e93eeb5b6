"""What Redis holds of a finished game."""

from typing import Any

from redis import Redis

from bench import servers
from bench.figures import Figure, Target
from bench.load.hall import each, open_hall
from bench.load.ours import OurTable
from gamenight.settings import Settings
from gamenight.store.keys import Keys, Kind

KEPT = (Kind.SESSION, Kind.EVENTS, Kind.TURNS, Kind.CODE, Kind.ALIAS)
FOR_A_DAY = (Kind.RECEIPTS, Kind.CREATION)


async def measure(quick: bool) -> list[Figure]:
    """With the default goals, and as long as they allow: four rounds."""
    games, options = (2, {"reveal_seconds": 0}) if quick else (10, {"reveal_seconds": 1})
    with servers.gamenight() as server:
        async with open_hall(server, games, OurTable.start, options=options) as hall:
            await hall.connect()
            await each(hall.tables, _finish)
        with Redis.from_url(server.redis_url) as redis:
            kept, for_a_day = (_bytes(redis, kinds) / games / 1000 for kinds in (KEPT, FOR_A_DAY))
    return [
        Figure("Redis memory a finished game", "KB", [kept + for_a_day], target=Target(100, 30)),
        Figure("… a day later, without its receipts", "KB", [kept]),
    ]


async def _finish(table: OurTable) -> None:
    while await table.choices():
        await table.play()


def _bytes(redis: Any, kinds: tuple[Kind, ...]) -> int:
    keys = Keys(Settings().key_prefix)
    found = (key for kind in kinds for key in redis.keys(keys(kind, "*")))
    return sum(redis.memory_usage(key, samples=0) for key in found)
