"""Moves sent at the same instant, to two API processes."""

import asyncio
from collections import Counter

from bench import servers
from bench.figures import Figure, Target
from bench.load.calls import Refused
from bench.load.hall import each, open_hall
from bench.load.ours import OurTable
from bench.load.strategy import MOVES_A_ROUND


async def measure(quick: bool) -> list[Figure]:
    tables, rounds = (4, 1) if quick else (20, 4)
    with servers.gamenight("api", "api", "worker") as server:
        async with open_hall(server, tables, OurTable.start) as hall:
            await hall.connect()
            results = await each(hall.tables, lambda table: _race(table, rounds * MOVES_A_ROUND))
    sent, failed = map(sum, zip(*results, strict=True))
    name = f"Moves lost or refused, of {sent:,}"
    return [Figure(name, "", [failed], target=Target(0, 0, always=True))]


async def _race(table: OurTable, least: int) -> tuple[int, int]:
    """How many moves were sent, and how many of them the log does not hold exactly once."""
    sent: Counter[tuple[str, str]] = Counter()
    players = [player["id"] for player in table.view(0)["players"]]
    while sent.total() < least:
        moves = await table.choices()
        for outcome in await asyncio.gather(*map(table.send, moves), return_exceptions=True):
            if outcome and not isinstance(outcome, Refused):
                raise outcome
        sent.update((players[move.seat], move.type) for move in moves)
        await table.reach((await table.get())["version"])
    events = ((event["player"], event["type"]) for event in await table.events())
    logged = Counter(event for event in events if event in sent)
    return sent.total(), ((sent - logged) + (logged - sent)).total()
