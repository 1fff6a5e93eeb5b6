"""One table's whole rounds, slow enough for a page to paint each change."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from playwright.async_api import BrowserContext

from bench.load.ours import LONG_GAME, OurTable
from bench.load.screens import Screen, Tv
from bench.load.strategy import MOVES_A_ROUND
from bench.servers import Server

CHANGES_A_SECOND = 8
REST_SECONDS = 2
# Each reveal is painted, and then skipped, which ends it as its timer would.
WITH_REVEALS = LONG_GAME | {"reveal_seconds": None}


@dataclass
class Stretch:
    """A round or a rest. `delays` run from sending each move to a TV's repaint."""

    seconds: float = 0
    cpu_seconds: dict[str, float] = field(default_factory=dict)
    calls: int = 0
    delays: list[float] = field(default_factory=list)


def idle_share(rests: Sequence[Stretch], *roles: str) -> float:
    """Of one core."""
    used = sum(rest.cpu_seconds[role] for rest in rests for role in roles)
    return used / sum(rest.seconds for rest in rests)


def cpu_ms(rounds: Sequence[Stretch], rests: Sequence[Stretch], *roles: str) -> list[float]:
    """Of a move in each round, less what those roles would have used anyway."""
    idle = idle_share(rests, *roles)
    used = (sum(each.cpu_seconds[role] for role in roles) - idle * each.seconds for each in rounds)
    return [seconds * 1000 / MOVES_A_ROUND for seconds in used]


async def watch(
    server: Server, table: OurTable, kind: type[Screen], profile: BrowserContext
) -> Stretch:
    """The page is open for this round only, so none of its cost is in a baseline or a rest."""
    async with await profile.new_page() as page:
        screen = kind(page, table)
        await screen.open(server.pages_url)
        await screen.catch_up()
        before = screen.calls
        played = await play(server, table, screen)
        played.calls = screen.calls - before
    return played


async def play(server: Server, table: OurTable, screen: Screen | None = None) -> Stretch:
    """Six sentences, each with its votes, its guess and its reveal, and the next deal."""
    number = table.view(0)["board"]["round"]
    async with _metered(server) as played:
        while table.view(0)["board"]["round"] == number:
            began = time.time()
            if table.view(0)["phase"] == "revealing":
                await _end_reveal(table)
            else:
                await table.play()
                if isinstance(screen, Tv):
                    played.delays.append((await screen.painted() - began) * 1000)
            if screen:
                await screen.catch_up()
            await asyncio.sleep(began + 1 / CHANGES_A_SECOND - time.time())
    return played


async def rest(server: Server) -> Stretch:
    server.wait_for_quiet()
    return await wait(server)


async def wait(server: Server) -> Stretch:
    async with _metered(server) as rested:
        await asyncio.sleep(REST_SECONDS)
    return rested


async def _end_reveal(table: OurTable) -> None:
    version = table.version
    await table.control("skip")
    await table.reach(version + 1)
    # After the last of a round, the worker deals.
    await table.choices()


@asynccontextmanager
async def _metered(server: Server) -> AsyncIterator[Stretch]:
    spent, before, start = Stretch(), server.cpu_seconds(), time.monotonic()
    yield spent
    spent.cpu_seconds = {role: used - before[role] for role, used in server.cpu_seconds().items()}
    spent.seconds = time.monotonic() - start
