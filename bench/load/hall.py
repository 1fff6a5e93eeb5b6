"""Many tables on one server, and playing them at a fixed rate."""

import asyncio
import gc
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from aiohttp import ClientSession, ClientTimeout, TCPConnector

from bench.load.table import PATIENCE_SECONDS, LoadTable
from bench.servers import Server

AnyTable = TypeVar("AnyTable", bound=LoadTable)
Item = TypeVar("Item")
Result = TypeVar("Result")

MOVES_A_SECOND = 200
AT_ONCE = 20


@dataclass(frozen=True)
class Run:
    """`latencies` run from each move's planned time to its arrival on the last client."""

    latencies: list[float]
    cpu_ms_by_role: dict[str, float]

    @property
    def cpu_ms(self) -> float:
        return sum(self.cpu_ms_by_role.values())


@dataclass(frozen=True)
class Hall(Generic[AnyTable]):
    server: Server
    tables: Sequence[AnyTable]

    async def connect(self) -> None:
        await each(self.tables, lambda table: table.connect())

    async def stagger(self, least: int, more: int) -> None:
        """Play each table a different way on, so that their rounds do not end together."""

        async def advance(place: int) -> None:
            for _ in range(least + place * more // len(self.tables)):
                await self.tables[place].play()

        await each(range(len(self.tables)), advance)

    async def run(self, moves_a_table: int, rate: float = MOVES_A_SECOND) -> Run:
        """A move is sent on time however late the others are, unless its own table is behind."""

        async def play(table: LoadTable, planned: float) -> float:
            return (await table.play() - planned) * 1000

        playing = []
        with undisturbed():
            before, start = self.server.cpu_seconds(), time.time() + 0.01
            for number, table in enumerate([*self.tables] * moves_a_table):
                planned = start + number / rate
                await _sleep_until(planned)
                playing.append(asyncio.create_task(play(table, planned)))
            latencies = await asyncio.gather(*playing)
            after = self.server.cpu_seconds()
        used = {role: (after[role] - before[role]) * 1000 / len(latencies) for role in after}
        return Run(latencies, used)


@asynccontextmanager
async def open_hall(
    server: Server, count: int, start: Callable[..., Awaitable[AnyTable]], **settings: Any
) -> AsyncIterator[Hall[AnyTable]]:
    """Games that have started, with no stream open yet."""
    async with connections() as http:
        tables = await each(range(count), lambda _: start(http, server.urls, **settings))
        try:
            yield Hall(server, tables)
        finally:
            await each(tables, lambda table: table.disconnect())


def connections() -> ClientSession:
    patience = ClientTimeout(sock_read=PATIENCE_SECONDS)
    return ClientSession(connector=TCPConnector(limit=0), timeout=patience)


async def each(items: Iterable[Item], do: Callable[[Item], Awaitable[Result]]) -> list[Result]:
    room = asyncio.Semaphore(AT_ONCE)

    async def in_turn(item: Item) -> Result:
        async with room:
            return await do(item)

    return await asyncio.gather(*map(in_turn, items))


@contextmanager
def undisturbed() -> Iterator[None]:
    """The clients' own garbage collection would be taken for the server's delay."""
    gc.collect()
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


async def _sleep_until(moment: float) -> None:
    """In a thread, since the event loop's timers round up to a millisecond."""
    await asyncio.to_thread(lambda: time.sleep(max(0, moment - time.time())))
