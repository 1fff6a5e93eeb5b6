"""What waiting for a replica costs a move."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from redis import Redis

from bench import servers
from bench.figures import Figure, percentile
from bench.load.hall import MOVES_A_SECOND, Hall, open_hall
from bench.load.ours import OurTable
from bench.load.strategy import MOVES_A_ROUND, Move
from gamenight_cli.listeners import LOOPBACK, listen
from gamenight_cli.local.redis_server import DURABLE, find_redis

REPLICAS = 2


class _TimedTable(OurTable):
    """Streams are told before the replicas have a move, so it is the reply that waits."""

    replies: ClassVar[list[float]] = []

    async def send(self, move: Move) -> None:
        began = time.perf_counter()
        await super().send(move)
        self.replies.append((time.perf_counter() - began) * 1000)


async def measure(quick: bool) -> list[Figure]:
    """Both servers have replicas that sync each write, and only one waits for them."""
    tables, count = (4, 1) if quick else (20, 5)
    with _replicated("1") as waiting, _replicated("0") as other:
        async with (
            open_hall(waiting, tables, _TimedTable.start) as ours,
            open_hall(other, tables, _TimedTable.start) as baseline,
        ):
            for hall in (ours, baseline):
                await hall.connect()
                await hall.stagger(0, MOVES_A_ROUND)
            pairs = [(await _run(ours), await _run(baseline)) for _ in range(count)]
    return [
        Figure(name, "ms", [run[name] for run, _ in pairs], [run[name] for _, run in pairs])
        for name in pairs[0][0]
    ]


async def _run(hall: Hall[_TimedTable]) -> dict[str, float]:
    _TimedTable.replies.clear()
    run = await hall.run(MOVES_A_ROUND, MOVES_A_SECOND / 2)
    return {
        "Server CPU a move, waiting for a replica": run.cpu_ms,
        "… the move to its reply, p50": percentile(_TimedTable.replies, 50),
        "… the move to its reply, p99": percentile(_TimedTable.replies, 99),
    }


@contextmanager
def _replicated(min_replicas: str) -> Iterator[servers.Server]:
    with servers.gamenight(GAMENIGHT_MIN_REPLICAS=min_replicas) as server:
        primary: Any = server.held.enter_context(Redis.from_url(server.redis_url))
        with listen(LOOPBACK, 0) as probe:
            port = probe.getsockname()[1]
        primary.config_set("bind", LOOPBACK, "port", port, "repl-diskless-sync-delay", 0)
        for number in range(REPLICAS):
            (folder := server.folder / f"replica-{number}").mkdir()
            options = "--dir", str(folder), "--bind", LOOPBACK, "--replicaof", LOOPBACK, str(port)
            server.start("replica", [str(find_redis()), *DURABLE, *options, "--port"], {})
        server.wait_until(
            "the replicas",
            lambda: primary.set("any", 1) and primary.wait(REPLICAS, 100) == REPLICAS,
        )
        yield server
