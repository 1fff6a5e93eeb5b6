"""The cost and the delay of a move, beside the peer."""

from collections.abc import Callable
from statistics import mean

from bench import servers
from bench.figures import Figure, Target, percentile
from bench.load.hall import Run, open_hall
from bench.load.ours import OurTable
from bench.load.strategy import MOVES_A_ROUND
from bench.load.theirs import PeerTable


async def measure(quick: bool) -> list[Figure]:
    tables, runs = (10, 1) if quick else (50, 7)
    with servers.gamenight() as server, servers.boardgame_io() as peer:
        async with (
            open_hall(server, tables, OurTable.start) as ours,
            open_hall(peer, tables, PeerTable.start) as theirs,
        ):
            for hall in (ours, theirs):
                await hall.connect()
                # This also gives Node's compiler time to finish with the peer.
                await hall.stagger(MOVES_A_ROUND, MOVES_A_ROUND)
            pairs = [
                (await ours.run(MOVES_A_ROUND), await theirs.run(MOVES_A_ROUND))
                for _ in range(runs)
            ]
            our_size, their_size = (
                [mean(len(table.messages[0]) for table in hall.tables)] for hall in (ours, theirs)
            )

    def beside_peer(name: str, value: Callable[[Run], float], must: float | None = None) -> Figure:
        our_runs, their_runs = ([*map(value, side)] for side in zip(*pairs, strict=True))
        return Figure(name, "ms", our_runs, their_runs, Target(must, must and 1, relative=True))

    return [
        beside_peer("Server CPU a move", lambda run: run.cpu_ms, must=2.4),
        *(
            Figure(f"… of which {role}", "ms", [run.cpu_ms_by_role[role] for run, _ in pairs])
            for role in pairs[0][0].cpu_ms_by_role
        ),
        beside_peer("Move to last client, p50", lambda run: percentile(run.latencies, 50)),
        beside_peer("Move to last client, p99", lambda run: percentile(run.latencies, 99), must=4),
        Figure("A message to one client", "B", our_size, their_size),
    ]
