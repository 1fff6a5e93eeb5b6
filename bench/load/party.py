"""A night on Gamenight, with its host, its guests and their streams."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import msgspec
from aiohttp import ClientSession

from bench.load.calls import Caller
from bench.load.hall import connections, each
from bench.load.ours import OurTable
from bench.load.strategy import Json
from bench.load.table import PATIENCE_SECONDS
from bench.servers import Server


class Party:
    """`heard` has the size of each message on the overview's stream."""

    def __init__(self, server: Server, http: ClientSession, created: Json) -> None:
        self.server, self._http, self._hall = server, http, Caller(http)
        self._id, self._token = created["night"]["id"], created["token"]
        self._tokens: dict[str, str] = {}
        self.listeners: list[asyncio.Task[None]] = []
        self._news = asyncio.Event()
        self.heard: list[int] = []

    async def arrive(self, number: int) -> None:
        came = await self._post("/guests", {"name": f"Visitor {number}"})
        self._tokens[came["guest"]["id"]] = came["token"]

    async def seat(self, game: str, **setup: Any) -> list[OurTable]:
        """The round's tables, with no stream open yet."""
        night = await self._post("/rounds", {"game": game, **setup}, self._token)
        urls = self.server.urls
        return [
            OurTable(self._http, urls, row["id"], [self._tokens[guest] for guest in row["guests"]])
            for row in night["tables"]
            if row["status"] == "lobby"
        ]

    async def control(self, kind: str) -> None:
        await self._post("/controls", {"type": kind}, self._token)

    async def play_rounds(self, count: int, game: str, **setup: Any) -> None:
        """Each is ended as soon as it has started."""
        for _ in range(count):
            await self.seat(game, **setup)
            await self.control("start")
            await self.control("end")

    async def follow_overview(self) -> None:
        self.listeners.append(asyncio.create_task(self._listen()))
        await self.hear(1)

    async def follow_guests(self) -> None:
        async def follow(guest: str) -> None:
            url = self._url(f"/guests/{guest}/stream", len(self.listeners))
            await anext(messages := self._hall.stream(url, self._tokens[guest]))
            self.listeners.append(asyncio.create_task(_drain(messages)))

        await each(self._tokens, follow)

    async def hear(self, count: int) -> None:
        """Wait until the overview's stream has sent so many messages in all."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while len(self.heard) < count:
                self._news.clear()
                await self._news.wait()

    async def leave(self) -> None:
        """A stream that had closed would have cost nothing, so that is a failure."""
        closed = sum(not listener.cancel() for listener in self.listeners)
        await asyncio.gather(*self.listeners, return_exceptions=True)
        if closed:
            raise RuntimeError(f"{closed} of a night's streams closed while it was measured.")

    async def _listen(self) -> None:
        async for _, message in self._hall.stream(self._url("/overview/stream"), self._token):
            self.heard.append(len(message))
            self._news.set()

    async def _post(self, path: str, body: Json, token: str = "") -> Json:
        return msgspec.json.decode(await self._hall.post(self._url(path), body, token), type=Json)

    def _url(self, path: str, replica: int = 0) -> str:
        urls = self.server.urls
        return f"{urls[replica % len(urls)]}/api/v1/nights/{self._id}{path}"


@asynccontextmanager
async def open_party(server: Server, guests: int) -> AsyncIterator[Party]:
    """Everyone has come, and no stream is open yet."""
    async with connections() as http:
        created = await Caller(http).post(f"{server.urls[0]}/api/v1/nights", {"name": "Friday"})
        party = Party(server, http, msgspec.json.decode(created))
        for number in range(guests):
            await party.arrive(number + 1)
        try:
            yield party
        finally:
            await party.leave()


async def _drain(messages: AsyncIterator[object]) -> None:
    async for _ in messages:
        pass
