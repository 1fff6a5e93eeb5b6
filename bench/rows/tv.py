"""From sending a move to the TV's repaint, in Chromium."""

import asyncio
import shutil
import time
from pathlib import Path

from playwright.async_api import async_playwright

from bench import servers
from bench.figures import Figure, Target, percentile
from bench.load.hall import open_hall
from bench.load.ours import OurTable
from bench.load.strategy import MOVES_A_ROUND

PAUSE_SECONDS = 0.25
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
FLAGS = ("--no-proxy-server", "--disable-gpu", "--disable-quic")


async def measure(quick: bool) -> list[Figure]:
    runs, moves = (1, 12) if quick else (3, MOVES_A_ROUND)
    with servers.gamenight("serve") as server:
        async with open_hall(server, 1, OurTable.start) as hall, async_playwright() as playwright:
            (table,) = hall.tables
            await hall.connect()
            program = next(filter(None, map(shutil.which, BROWSERS)), None)
            browser = await playwright.chromium.launch(executable_path=program, args=FLAGS)
            page = await browser.new_page(viewport={"width": 1920, "height": 1080})
            await page.goto(f"{server.urls[0]}/tv/{table.id}", timeout=120_000)
            await page.wait_for_selector(f'#screen[data-version="{table.version}"]')
            await page.evaluate(Path(__file__).with_name("repaints.js").read_text())
            before = sum(server.cpu_seconds().values())
            sent = [[await _move(table) for _ in range(moves)] for _ in range(runs)]
            await page.wait_for_function("last => repaints.at(-1)?.[0] >= last", arg=table.version)
            used = sum(server.cpu_seconds().values()) - before
            repaints = await page.evaluate("repaints")
    delays = [
        [next(at for shown, at in repaints if shown >= version) - began for version, began in run]
        for run in sent
    ]
    return [
        Figure("Move to TV repaint, p50", "ms", [percentile(run, 50) for run in delays]),
        Figure(
            "Move to TV repaint, p95",
            "ms",
            [percentile(run, 95) for run in delays],
            (),
            Target(250, 100),
        ),
        Figure("Server CPU a move, with a TV to paint", "ms", [used * 1000 / (runs * moves)]),
    ]


async def _move(table: OurTable) -> tuple[int, float]:
    """The version that it makes, and when it was sent."""
    await asyncio.sleep(PAUSE_SECONDS)
    move, *_ = await table.choices()
    version, began = table.version + 1, time.time() * 1000
    await table.play(move)
    return version, began
