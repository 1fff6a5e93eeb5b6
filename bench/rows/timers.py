"""How late timers are, from the deadline to its outcome's arrival on a client."""

from random import Random

from bench import servers
from bench.figures import Figure, Target, percentile
from bench.load import timeouts
from bench.load.hall import each, open_hall
from bench.load.ours import LONG_GAME, OurTable
from gamenight.service.service import Service
from gamenight.settings import Settings

TIMERS_A_SECOND = 50


async def measure(quick: bool) -> list[Figure]:
    count, runs = (50, 1) if quick else (500, 3)
    options = LONG_GAME | {"reveal_seconds": 60, "guess_seconds": 600}
    random, span = Random(0), count * 1000 // TIMERS_A_SECOND
    steady: list[list[float]] = []
    at_once: list[list[float]] = []
    early = 0
    with servers.gamenight() as server:
        service = Service(Settings(redis_url=server.redis_url))
        async with open_hall(server, count, OurTable.start, options=options) as hall:
            await each(hall.tables, timeouts.compose)
            for _ in range(runs):
                await each(hall.tables, timeouts.vote)
                # These score a turn, and the next ones end its reveal.
                for offsets, results in (
                    ([0] * count, at_once),
                    ([random.randrange(span) for _ in range(count)], steady),
                ):
                    lateness, too_soon = await timeouts.time_out(service, hall.tables, offsets)
                    results.append(lateness)
                    early += too_soon
    p99 = [percentile(lateness, 99) for lateness in steady]
    return [
        Figure(
            f"Timer lateness at {TIMERS_A_SECOND} a second, p99", "ms", p99, (), Target(100, 30)
        ),
        Figure(
            f"Last of {count} timers due at once", "ms", [*map(max, at_once)], (), Target(1000, 300)
        ),
        Figure(
            f"Early timers, of {2 * runs * count:,}", "", [early], (), Target(0, 0, always=True)
        ),
    ]
