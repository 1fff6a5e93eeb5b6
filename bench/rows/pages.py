"""What a TV or a console adds to the cost of a move, and how soon a TV paints."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from statistics import mean

from playwright.async_api import Browser, BrowserContext

from bench import servers
from bench.figures import Figure, Target, percentile
from bench.load.hall import Hall, open_hall
from bench.load.ours import LONG_GAME, OurTable
from bench.load.screens import Console, Screen, Tv, new_profile, open_browser
from bench.load.strategy import MOVES_A_ROUND

CHANGES_A_SECOND = 8
IDLE_SECONDS = 2
# Each reveal is painted, and then skipped, which ends it as its timer would.
OPTIONS = LONG_GAME | {"reveal_seconds": None}
MEGABITS, LATENCY_MS = 10, 20


@dataclass
class Round:
    """What one took. `delays` run from sending a move to the TV's repaint."""

    seconds: float = 0
    cpu_seconds: dict[str, float] = field(default_factory=dict)
    calls: int = 0
    delays: list[float] = field(default_factory=list)


async def tv(quick: bool) -> list[Figure]:
    figures, rounds = await _beside_none(Tv, "a TV", Target(2, 1.3, relative=True), quick)
    p50, p95 = ([percentile(each.delays, percent) for each in rounds] for percent in (50, 95))
    return [
        *figures,
        Figure("Move to TV repaint, p50", "ms", p50),
        Figure("Move to TV repaint, p95", "ms", p95, target=Target(250, 100)),
    ]


async def console(quick: bool) -> list[Figure]:
    figures, _ = await _beside_none(Console, "a console", Target(2.5, 1.5, relative=True), quick)
    return figures


async def first_picture(quick: bool) -> list[Figure]:
    """Of a table in mid-game. The first load only warms the server."""
    async with _venue(tables=1) as (hall, browser):
        await hall.stagger(MOVES_A_ROUND // 4, 0)
        _, *loads = [await _load(hall, browser) for _ in range(2 if quick else 6)]
    seconds, kilobytes = zip(*loads, strict=True)
    name = f"A TV's first picture, with a cold cache at {MEGABITS} Mbit/s"
    return [
        Figure(name, "s", seconds, target=Target(2, 1)),
        Figure("… and what it has fetched by then", "KB", kilobytes),
    ]


@asynccontextmanager
async def _venue(tables: int) -> AsyncIterator[tuple[Hall[OurTable], Browser]]:
    with servers.gamenight_with_pages() as server:
        async with (
            open_hall(server, tables, OurTable.start, options=OPTIONS) as hall,
            open_browser() as browser,
        ):
            await hall.connect()
            yield hall, browser


async def _beside_none(
    kind: type[Screen], name: str, target: Target, quick: bool
) -> tuple[list[Figure], Sequence[Round]]:
    """The page is closed while the other table plays, and while the idle server is measured."""
    async with _venue(tables=2) as (hall, browser):
        server, (shown, unseen) = hall.server, hall.tables
        profile = await new_profile(browser)
        await asyncio.gather(_watch(server, shown, kind, profile), _play(server, unseen))
        runs = [
            (
                await _watch(server, shown, kind, profile),
                await _play(server, unseen),
                await _rest(server),
            )
            for _ in range(1 if quick else 5)
        ]
    watched, unwatched, rests = zip(*runs, strict=True)
    idle = {role: mean(r.cpu_seconds[role] / r.seconds for r in rests) for role in server.roles}

    def cpu_ms(rounds: Sequence[Round], *roles: str) -> list[float]:
        used = (sum(r.cpu_seconds[role] - idle[role] * r.seconds for role in roles) for r in rounds)
        return [seconds * 1000 / MOVES_A_ROUND for seconds in used]

    def cost(said: str, target: Target, *roles: str) -> Figure:
        return Figure(said, "ms", cpu_ms(watched, *roles), cpu_ms(unwatched, *roles), target)

    return [
        cost(f"Server CPU a move, with {name} and not without", target, *server.roles),
        *(cost(f"… of which {role}", Target(), role) for role in ("api", "redis")),
        *(Figure(f"… of which {r}", "ms", cpu_ms(watched, r)) for r in ("dashboard", "worker")),
        Figure("… and its calls to the dashboard", "", [r.calls / MOVES_A_ROUND for r in watched]),
        Figure("… the idle server's CPU a second, left out", "ms", [sum(idle.values()) * 1000]),
    ], watched


async def _watch(
    server: servers.Server, table: OurTable, kind: type[Screen], profile: BrowserContext
) -> Round:
    async with await profile.new_page() as page:
        screen = kind(page, table)
        await screen.open(server.pages_url)
        await screen.catch_up()
        before = screen.calls
        played = await _play(server, table, screen)
        played.calls = screen.calls - before
    return played


async def _play(server: servers.Server, table: OurTable, screen: Screen | None = None) -> Round:
    """Six sentences, each with its votes, its guess and its reveal, and the next deal."""
    number = table.view(0)["board"]["round"]
    async with _metered(server) as played:
        while table.view(0)["board"]["round"] == number:
            began = time.time()
            if table.view(0)["phase"] == "revealing":
                version = table.version
                await table.control("skip")
                await table.reach(version + 1)
                await table.choices()
            else:
                await table.play()
                if isinstance(screen, Tv):
                    played.delays.append((await screen.painted() - began) * 1000)
            if screen:
                await screen.catch_up()
            await asyncio.sleep(began + 1 / CHANGES_A_SECOND - time.time())
    return played


async def _rest(server: servers.Server) -> Round:
    async with _metered(server) as rest:
        await asyncio.sleep(IDLE_SECONDS)
    return rest


@asynccontextmanager
async def _metered(server: servers.Server) -> AsyncIterator[Round]:
    spent, before, start = Round(), server.cpu_seconds(), time.monotonic()
    yield spent
    spent.cpu_seconds = {role: used - before[role] for role, used in server.cpu_seconds().items()}
    spent.seconds = time.monotonic() - start


async def _load(hall: Hall[OurTable], browser: Browser) -> tuple[float, float]:
    """Its seconds, and its kilobytes as they crossed the wire."""
    async with await new_profile(browser) as profile:
        screen, sizes = Tv(await profile.new_page(), hall.tables[0]), []
        network = await profile.new_cdp_session(screen.page)
        network.on("Network.loadingFinished", lambda load: sizes.append(load["encodedDataLength"]))
        rate = MEGABITS * 1_000_000 / 8
        link = {"latency": LATENCY_MS, "downloadThroughput": rate, "uploadThroughput": rate}
        await network.send("Network.enable")
        await network.send("Network.emulateNetworkConditions", {"offline": False, **link})
        began = time.time()
        await screen.open(hall.server.pages_url)
        return await screen.painted() - began, sum(sizes) / 1000
