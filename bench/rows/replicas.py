"""The cost of a move when a load balancer has put each seat on a different API process."""

from bench import servers
from bench.figures import Figure
from bench.load.hall import MOVES_A_SECOND, open_hall
from bench.load.ours import OurTable
from bench.load.strategy import MOVES_A_ROUND, SEATS


async def measure(quick: bool) -> list[Figure]:
    """At half the usual rate, which two cores can keep up."""
    tables, count = (4, 1) if quick else (20, 3)
    with servers.gamenight(*["api"] * SEATS, "worker") as server:
        async with open_hall(server, tables, OurTable.start) as hall:
            await hall.connect()
            await hall.stagger(0, MOVES_A_ROUND)
            runs = [await hall.run(MOVES_A_ROUND, MOVES_A_SECOND / 2) for _ in range(count)]
    return [
        Figure(f"Server CPU a move, over {SEATS} API processes", "ms", [r.cpu_ms for r in runs]),
        Figure("… of which redis", "ms", [run.cpu_ms_by_role["redis"] for run in runs]),
    ]
