"""Webhooks' receivers on loopback: one that takes each message, and one that never answers."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import datetime

from aiohttp import web

from bench.load.hall import each
from bench.load.ours import OurTable
from bench.load.table import PATIENCE_SECONDS
from gamenight_cli.listeners import LOOPBACK


class Receivers:
    """`delays` run from each event to its arrival. `hanging` counts the requests held now."""

    def __init__(self) -> None:
        self.url, self.hanging, self.most_hanging = "", 0, 0
        self.delays: list[float] = []

    async def take(self, request: web.Request) -> web.Response:
        happened = datetime.fromisoformat((await request.json())["timestamp"])
        self.delays.append((time.time() - happened.timestamp()) * 1000)
        return web.Response(status=204)

    async def hang(self, request: web.Request) -> web.Response:
        self.hanging += 1
        self.most_hanging = max(self.most_hanging, self.hanging)
        try:
            return await asyncio.Future()
        finally:
            self.hanging -= 1

    async def have_taken(self, count: int) -> list[float]:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while len(self.delays) < count:
                await asyncio.sleep(0.05)
        delays, self.delays = self.delays, []
        return delays

    @asynccontextmanager
    async def hang_at(self, tables: Sequence[OurTable]) -> AsyncIterator[None]:
        """New webhooks each time, since a failing one is tried ever more rarely."""
        self.most_hanging = 0
        webhooks = await each(tables, lambda table: table.add_webhook(f"{self.url}/hang"))
        yield
        if self.most_hanging != len(tables):
            raise RuntimeError(f"{self.most_hanging} receivers hung at once, not {len(tables)}.")
        for table, webhook in zip(tables, webhooks, strict=True):
            await table.delete(f"/webhooks/{webhook}")
        async with asyncio.timeout(PATIENCE_SECONDS):
            while self.hanging:
                await asyncio.sleep(0.05)


@asynccontextmanager
async def open_receivers() -> AsyncIterator[Receivers]:
    receivers, app = Receivers(), web.Application()
    app.add_routes([web.post("/take", receivers.take), web.post("/hang", receivers.hang)])
    runner = web.AppRunner(app, handler_cancellation=True, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, LOOPBACK, 0).start()
        receivers.url = f"http://{LOOPBACK}:{runner.addresses[0][1]}"
        yield receivers
    finally:
        await runner.cleanup()
