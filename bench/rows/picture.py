"""From opening a TV's address for the first time, to its picture of the table."""

import time

from playwright.async_api import Browser

from bench.figures import Figure, Target
from bench.load.hall import Hall
from bench.load.ours import OurTable
from bench.load.screens import Tv, new_profile
from bench.load.strategy import SEATS
from bench.load.venue import open_venue

MEGABITS, LATENCY_MS = 10, 20


async def measure(quick: bool) -> list[Figure]:
    """Of a sentence with two votes. The first load only warms the server."""
    async with open_venue(tables=1) as (hall, browser):
        await hall.stagger(SEATS + 2, 0)
        _, *loads = [await _load(hall, browser) for _ in range(2 if quick else 6)]
    seconds, kilobytes = zip(*loads, strict=True)
    name = f"A TV's first picture, with a cold cache at {MEGABITS} Mbit/s"
    return [
        Figure(name, "s", seconds, target=Target(2, 1)),
        Figure("… and what it has fetched by then", "KB", kilobytes),
    ]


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
