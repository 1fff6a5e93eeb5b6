"""The cost and the delay of a move, beside the peer in memory and on PostgreSQL."""

from collections.abc import Sequence
from statistics import mean

from bench import disk, servers
from bench.figures import Figure, Target, percentile
from bench.load.hall import Run, open_hall
from bench.load.ours import OurTable
from bench.load.strategy import MOVES_A_ROUND
from bench.load.theirs import PeerTable
from bench.peer.postgres import Postgres

STORED_MOVES = 'select coalesce(sum(json_array_length(log)), 0) from "Games"'


async def measure(quick: bool) -> list[Figure]:
    tables, count = (10, 1) if quick else (50, 7)
    with (
        servers.gamenight() as server,
        servers.boardgame_io() as peer,
        servers.boardgame_io_on_postgres() as durable_peer,
    ):
        async with (
            open_hall(server, tables, OurTable.start) as our_hall,
            open_hall(peer, tables, PeerTable.start) as their_hall,
        ):
            # This also gives Node's compiler time to finish with the peers.
            for hall in (our_hall, their_hall):
                await hall.connect()
                await hall.stagger(MOVES_A_ROUND, MOVES_A_ROUND)
            await _durably(*durable_peer, tables, 2 * MOVES_A_ROUND)
            runs = [
                (
                    disk.sample(),
                    await our_hall.run(MOVES_A_ROUND),
                    await their_hall.run(MOVES_A_ROUND),
                    await _durably(*durable_peer, tables, MOVES_A_ROUND),
                )
                for _ in range(count)
            ]
            our_size, their_size = (
                [mean(len(table.messages[0]) for table in hall.tables)]
                for hall in (our_hall, their_hall)
            )
    syncs, ours, in_memory, durable = zip(*runs, strict=True)
    cpu, p50, p99 = _cpu(ours), _delay(ours, 50), _delay(ours, 99)
    return [
        Figure(
            "Server CPU a move, beside boardgame.io in memory",
            "ms",
            cpu,
            _cpu(in_memory),
            Target(2.4, 1, relative=True),
        ),
        *_by_role("… of which", ours),
        Figure("Move to last client, p50", "ms", p50, _delay(in_memory, 50)),
        Figure("… p99", "ms", p99, _delay(in_memory, 99), Target(4, 1, relative=True)),
        Figure("A message to one client", "B", our_size, their_size),
        Figure(
            "Server CPU a move, beside boardgame.io on PostgreSQL",
            "ms",
            cpu,
            _cpu(durable),
            Target(1, 0.5, relative=True),
        ),
        *_by_role("… of the peer's,", durable),
        Figure("Move to last client, beside that, p50", "ms", p50, _delay(durable, 50)),
        Figure("… p99", "ms", p99, _delay(durable, 99)),
        *disk.figures("moves", syncs),
    ]


async def _durably(peer: servers.Server, database: Postgres, tables: int, moves: int) -> Run:
    """New games, since it writes a game's whole log at each move, and a short one costs least."""
    wanted = int(database.ask(STORED_MOVES)) + tables * moves
    async with open_hall(peer, tables, PeerTable.start) as hall:
        await hall.connect()
        peer.wait_for_quiet()
        run = await hall.run(moves)
        # It tells its clients first, and would not tell them of a write that failed.
        peer.wait_until(
            "every move to be stored", lambda: int(database.ask(STORED_MOVES)) == wanted
        )
    peer.wait_for_quiet()
    return run


def _cpu(runs: Sequence[Run]) -> list[float]:
    return [run.cpu_ms for run in runs]


def _delay(runs: Sequence[Run], percent: int) -> list[float]:
    return [percentile(run.latencies, percent) for run in runs]


def _by_role(said: str, runs: Sequence[Run]) -> list[Figure]:
    return [
        Figure(f"{said} {role}", "ms", [run.cpu_ms_by_role[role] for run in runs])
        for role in runs[0].cpu_ms_by_role
    ]
