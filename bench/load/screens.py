"""Real pages in Chromium, open on a table."""

import asyncio
import shutil
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from playwright.async_api import Browser, BrowserContext, Page, ViewportSize, async_playwright

from bench.load.ours import OurTable
from bench.load.table import PATIENCE_SECONDS

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
FLAGS = ("--no-proxy-server", "--disable-gpu", "--disable-quic")
FULL_HD = ViewportSize(width=1920, height=1080)


class NotPainted(Exception):
    """The page has come to rest without showing the table as it is."""


class Screen(ABC):
    """A page that follows one table."""

    def __init__(self, page: Page, table: OurTable) -> None:
        self.page, self.table = page, table
        self.calls = 0

    @property
    @abstractmethod
    def path(self) -> str: ...

    async def open(self, root: str) -> None:
        await self.page.goto(root + self.path, wait_until="commit")

    async def catch_up(self) -> None:
        """A page that is behind skips views, which would make it look cheap."""
        self.calls = await self._ask("settled", self.table.version)
        if not await self._is_current():
            raise NotPainted(f"{type(self).__name__}, at version {self.table.version}")

    @abstractmethod
    async def _is_current(self) -> bool: ...

    async def _ask(self, function: str, argument: object) -> Any:
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await self.page.evaluate(f"argument => paints.{function}(argument)", argument)


class Tv(Screen):
    @property
    def path(self) -> str:
        return f"/tv/{self.table.id}"

    async def painted(self) -> float:
        """The time at which the table's present version is painted."""
        return float(await self._ask("painted", self._picture)) / 1000

    @property
    def _picture(self) -> str:
        return f'#screen[data-version="{self.table.version}"]'

    async def _is_current(self) -> bool:
        return await self.page.locator(self._picture).count() == 1


class Console(Screen):
    """The organizer's. It marks no version, but quotes each sentence while it is guessed."""

    @property
    def path(self) -> str:
        return f"/#game={self.table.id}&token={self.table.host_token}"

    async def _is_current(self) -> bool:
        view, text = self.table.view(0), await self.page.inner_text("main")
        guessed = view["board"]["sentence"]["text"] if view["phase"] == "guessing" else ""
        return guessed in text and all(player["name"] in text for player in view["players"])


@asynccontextmanager
async def open_browser() -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        program = next(filter(None, map(shutil.which, BROWSERS)), None)
        yield await playwright.chromium.launch(executable_path=program, args=FLAGS)


async def new_profile(browser: Browser) -> BrowserContext:
    """With an empty cache."""
    context = await browser.new_context(viewport=FULL_HD)
    await context.add_init_script(path=Path(__file__).with_name("paints.js"))
    return context
