"""A server with its dashboard, some tables, and a browser to show them in."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Browser

from bench import servers
from bench.load.hall import Hall, open_hall
from bench.load.ours import OurTable
from bench.load.rounds import WITH_REVEALS
from bench.load.screens import open_browser


@asynccontextmanager
async def open_venue(tables: int, apis: int = 1) -> AsyncIterator[tuple[Hall[OurTable], Browser]]:
    """Each table has its six streams open."""
    with servers.gamenight_with_pages(apis) as server:
        async with (
            open_hall(server, tables, OurTable.start, options=WITH_REVEALS) as hall,
            open_browser() as browser,
        ):
            await hall.connect()
            yield hall, browser
