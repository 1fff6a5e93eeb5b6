"""The players' delay with a full audience that answers every turn, beside that with none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bench import servers
from bench.figures import Figure, Target, percentile
from bench.load.audience import open_audience
from bench.load.hall import Run, open_hall
from bench.load.stage import MOVES_A_TURN, StageTable
from bench.load.strategy import SEATS

MOVES_A_SECOND = 20
# From seeing a sentence to answering it, at the most.
THINKING_SECONDS = 3


@dataclass(frozen=True)
class Show:
    moves: Run
    answer_latencies: Sequence[float]
    answers_tallied: int


async def measure(quick: bool) -> list[Figure]:
    size, turns, runs = (20, 1, 1) if quick else (1000, SEATS, 3)
    with servers.gamenight() as server:
        # A cold server would slow whichever side went first.
        await _show(server, size // 20, 1)
        pairs = [
            (await _show(server, size, turns), await _show(server, 0, turns)) for _ in range(runs)
        ]
    full, empty = zip(*pairs, strict=True)

    def beside_none(name: str, value: Callable[[Run], float], must: float | None = None) -> Figure:
        ours, baseline = ([value(show.moves) for show in side] for side in (full, empty))
        return Figure(name, "ms", ours, baseline, Target(must, relative=True))

    return [
        beside_none(
            f"Move to last player, with {size:,} answering and not none, p99",
            lambda run: percentile(run.latencies, 99),
            must=2,
        ),
        beside_none("… p50", lambda run: percentile(run.latencies, 50)),
        beside_none("… and the server's CPU a second", lambda run: run.cpu_ms * MOVES_A_SECOND),
        Figure(
            f"Answers missing from the tallies, of {size * turns:,}",
            "",
            [size * turns - show.answers_tallied for show in full],
            target=Target(0, always=True),
        ),
        Figure(
            "An answer, to its reply, p99",
            "ms",
            [percentile(show.answer_latencies, 99) for show in full],
        ),
    ]


async def _show(server: servers.Server, size: int, turns: int) -> Show:
    async with open_hall(server, 1, StageTable.start) as hall:
        (table,) = hall.tables
        await hall.connect()
        async with open_audience(await table.watch_url(), size, THINKING_SECONDS) as latencies:
            moves = await hall.run(SEATS + turns * MOVES_A_TURN, MOVES_A_SECOND)
            tallied = await table.answers_tallied(turns)
            await table.control("end")
    return Show(moves, latencies, tallied)
