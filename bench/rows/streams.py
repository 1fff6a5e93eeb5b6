"""The memory of an idle stream, beside the peer."""

import asyncio
from collections.abc import Awaitable, Callable

from bench import servers
from bench.figures import Figure, Target
from bench.load.hall import each, open_hall
from bench.load.ours import OurTable
from bench.load.strategy import SEATS
from bench.load.table import LoadTable
from bench.load.theirs import PeerTable

# Both servers have sent each stream a keep-alive by then.
IDLE_SECONDS = 11


async def measure(quick: bool) -> list[Figure]:
    tables, idle = (50, 1) if quick else (834, IDLE_SECONDS)
    with servers.gamenight("api") as server:
        ours = await _kilobytes_a_stream(server, OurTable.start, tables, idle)
    with servers.boardgame_io() as peer:
        theirs = await _kilobytes_a_stream(peer, PeerTable.start, tables, idle)
    name = f"Memory an idle stream, of {tables * SEATS:,}"
    return [Figure(name, "KB", [ours], [theirs], Target(30, theirs))]


async def _kilobytes_a_stream(
    server: servers.Server, start: Callable[..., Awaitable[LoadTable]], tables: int, idle: int
) -> float:
    async with open_hall(server, tables, start) as hall:
        before = server.resident_bytes()
        await hall.connect()
        # A server keeps more of a game once it has seen a move.
        await each(hall.tables, lambda table: table.play())
        await asyncio.sleep(idle)
        grown = server.resident_bytes() - before
        # A stream that had closed would cost nothing, and fail here.
        await each(hall.tables, lambda table: table.play())
    return grown / 1000 / (tables * SEATS)
