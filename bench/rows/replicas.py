"""The cost of a move when a load balancer has put each seat on a different API process."""

from bench.figures import Figure
from bench.load import rounds
from bench.load.screens import Tv, new_profile
from bench.load.strategy import SEATS
from bench.load.venue import open_venue


async def measure(quick: bool) -> list[Figure]:
    """With a TV, and at the pace of the `pages` row. The first round only warms the server."""
    async with open_venue(tables=1, apis=SEATS) as (hall, browser):
        server, (table,), profile = hall.server, hall.tables, await new_profile(browser)
        _, *runs = [
            (await rounds.watch(server, table, Tv, profile), await rounds.rest(server))
            for _ in range(2 if quick else 4)
        ]
    watched, rests = zip(*runs, strict=True)
    name = f"Server CPU a move, with a TV, over {SEATS} API processes"
    return [
        Figure(name, "ms", rounds.cpu_ms(watched, rests, *server.roles)),
        *(
            Figure(f"… of which {role}", "ms", rounds.cpu_ms(watched, rests, role))
            for role in ("api", "redis", "dashboard", "worker")
        ),
    ]
