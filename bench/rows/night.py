"""A night: the cost of a change as it grows long, and seating and controlling a full one."""

import asyncio
import time
from collections.abc import Awaitable, Iterator, Sequence
from contextlib import suppress
from itertools import cycle
from statistics import mean

from bench import servers
from bench.figures import Figure, Target
from bench.load.calls import Conflict
from bench.load.hall import Hall, each, open_hall
from bench.load.ours import LONG_GAME, OurTable
from bench.load.party import Party, open_party
from bench.load.strategy import Move

# A table, and who scores at it in turn.
Box = tuple[OurTable, Iterator[str]]

# Each of its moves changes the standings.
BOX = "aficionado-box"
LONG_BOX = {"target": 30}
# Between one table's moves.
BRISK_SECONDS = 2
# Of a round of Affinity, at a table of five.
MOVES_OF_FIVE = 25
# A seating that held up its process would be about ten times the slowest of the usual moves.
NOT_HELD_UP = Target(3, 1, relative=True)
CONTROLS = ("pause", "resume", "end")


async def measure(quick: bool) -> list[Figure]:
    guests, runs = (20, 1) if quick else (400, 3)
    with servers.gamenight() as server:
        return [
            *await history(server, *((2, 1) if quick else (45, 5))),
            *await seating(server, guests, runs),
            *await full_house(server, guests, runs),
        ]


async def history(server: servers.Server, rounds: int, runs: int) -> list[Figure]:
    """Forty guests play in fours. The baseline is in its first round."""
    async with open_party(server, 40) as old, open_party(server, 40) as new:
        await old.play_rounds(rounds, BOX, table_size=4)
        sides = [(party, await _start_boxes(party, 4)) for party in (old, new)]
        for party in (old, new):
            await party.follow_overview()
        pairs = [[await _score(*side, laps=8) for side in sides] for _ in range(runs)]
    (cpu, size), (new_cpu, new_size) = (
        zip(*side, strict=True) for side in zip(*pairs, strict=True)
    )
    target = Target(1.5, 1, relative=True)
    name = f"CPU a change to the overview, after {10 * rounds} finished tables and not none"
    return [
        Figure(name, "ms", cpu, new_cpu, target),
        Figure("… and the bytes streamed", "B", size, new_size, target),
    ]


async def seating(server: servers.Server, guests: int, runs: int) -> list[Figure]:
    """A round that has not started can be seated again, which is what repeats a run."""
    figures = []
    async with (
        open_party(server, guests) as party,
        open_hall(server, 25, OurTable.start) as others,
    ):
        await others.connect()
        await party.follow_overview()
        await party.follow_guests()
        for played, name in ((0, "first"), (5, "sixth")):
            await party.play_rounds(played, "affinity")
            times, slowest, usual = zip(
                *[await _seat_beside(party, others) for _ in range(runs)], strict=True
            )
            figures += [
                Figure(f"Seating {guests} guests, {name} round", "ms", times, (), Target(2000)),
                Figure("… and the slowest move at other tables", "ms", slowest, usual, NOT_HELD_UP),
            ]
    return figures


async def full_house(server: servers.Server, guests: int, runs: int) -> list[Figure]:
    """Every guest follows the night."""
    async with open_party(server, guests) as party:
        boxes = await _start_boxes(party, 5)
        await party.follow_overview()
        await party.follow_guests()
        costs = [(await _score(party, boxes, laps=1))[0] for _ in range(runs)]
        await party.control("end")
        times = [await _control_brisk_tables(party) for _ in range(runs)]
    return [
        Figure(f"CPU a scoring move, with {guests} guests' streams", "ms", costs),
        *(
            Figure(f"The night's `{kind}`, at {len(boxes)} brisk tables", "ms", taken)
            for kind, taken in zip(CONTROLS, zip(*times, strict=True), strict=True)
        ),
    ]


async def _start_boxes(party: Party, size: int) -> list[Box]:
    tables = await party.seat(BOX, table_size=size, options=LONG_BOX)
    await party.control("start")
    # Whoever scores reads next, and a reader cannot score.
    return [(table, cycle(f"p{seat}" for seat in range(size, 0, -1))) for table in tables]


async def _score(party: Party, tables: Sequence[Box], laps: int) -> tuple[float, float]:
    """A point's CPU and bytes. Each waits to be streamed, so that no two share a message."""
    before, first = sum(party.server.cpu_seconds().values()), len(party.heard)
    for count, (table, scorers) in enumerate([*tables] * laps, 1):
        await table.send(Move(0, "award", {"player": next(scorers)}))
        await party.hear(first + count)
    used = sum(party.server.cpu_seconds().values()) - before
    return used * 1000 / count, mean(party.heard[first:])


async def _seat_beside(party: Party, others: Hall[OurTable]) -> tuple[float, float, float]:
    """How long it takes, and the slowest of three seconds' moves, with it and without it."""

    async def seat() -> float:
        await asyncio.sleep(0.5)
        return await _milliseconds(party.seat("affinity"))

    usual = await others.run(6, rate=50)
    taken, meanwhile = await asyncio.gather(seat(), others.run(6, rate=50))
    return taken, max(meanwhile.latencies), max(usual.latencies)


async def _control_brisk_tables(party: Party) -> list[float]:
    tables = await party.seat("affinity", options=LONG_GAME)
    await party.control("start")
    await each(tables, lambda table: table.connect(range(len(table.tokens))))
    await Hall(party.server, tables).stagger(0, MOVES_OF_FIVE)
    times = []
    async with asyncio.TaskGroup() as playing:
        for place, table in enumerate(tables):
            playing.create_task(_play_briskly(table, place / len(tables)))
        for kind in CONTROLS:
            await asyncio.sleep(1.5 * BRISK_SECONDS)
            times.append(await _milliseconds(party.control(kind)))
    await each(tables, lambda table: table.disconnect())
    return times


async def _play_briskly(table: OurTable, offset: float) -> None:
    while await table.choices():
        await asyncio.sleep(BRISK_SECONDS - (time.time() + offset * BRISK_SECONDS) % BRISK_SECONDS)
        # A move can cross the control.
        with suppress(Conflict):
            if moves := await table.choices():
                await table.play(moves[0])


async def _milliseconds(request: Awaitable[object]) -> float:
    start = time.perf_counter()
    await request
    return (time.perf_counter() - start) * 1000
