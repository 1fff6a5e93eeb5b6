"""A table of six clients, whichever server they talk to."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress

from aiohttp import ClientError

from bench.load import strategy
from bench.load.strategy import SEATS, Json, Move

PATIENCE_SECONDS = 60


class LoadTable(ABC):
    """Messages are kept unread, so that reading one does not delay the next one's arrival."""

    def __init__(self) -> None:
        self.messages: dict[int, bytes] = {}
        self._versions: dict[int, int] = {}
        self._arrived = 0.0
        self._news = asyncio.Event()
        self._listeners: list[asyncio.Task[None]] = []
        self._playing = asyncio.Lock()

    @abstractmethod
    def stream(self, seat: int) -> AsyncIterator[tuple[int, bytes]]:
        """Each message to a seat, with its version."""

    @abstractmethod
    def view(self, seat: int) -> Json:
        """The seat's latest message, decoded."""

    @abstractmethod
    async def send(self, move: Move) -> None:
        """Raises if the server says that it refused the move."""

    @property
    def version(self) -> int:
        """The version that every client has."""
        return min(self._versions.values())

    async def connect(self, seats: Iterable[int] = range(SEATS)) -> None:
        self._versions = dict.fromkeys(seats, -1)
        self._listeners = [asyncio.create_task(self._listen(seat)) for seat in self._versions]
        await self.reach(0)

    async def disconnect(self) -> None:
        for listener in self._listeners:
            listener.cancel()
            with suppress(asyncio.CancelledError, ClientError):
                await listener

    async def reach(self, version: int) -> float:
        """The time at which the last client got that version, or a later one."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while self.version < version:
                self._news.clear()
                await self._news.wait()
        return self._arrived

    async def choices(self) -> list[Move]:
        """The moves that may all be sent now, after any wait for the server. None at the end."""
        while True:
            version = self.version
            if version == max(self._versions.values()):
                if self.view(0)["phase"] is None:
                    return []
                if moves := strategy.choose(self.view):
                    return moves
            await self.reach(version + 1)

    async def play(self, move: Move | None = None) -> float:
        """Play the next move. Returns the time at which the last client saw it."""
        async with self._playing:
            move = move or (await self.choices())[0]
            arrival = asyncio.ensure_future(self.reach(self.version + 1))
            try:
                await self.send(move)
                return await arrival
            finally:
                arrival.cancel()

    async def _listen(self, seat: int) -> None:
        async for version, message in self.stream(seat):
            before = self.version
            self._versions[seat], self.messages[seat] = version, message
            if self.version > before:
                self._arrived = time.time()
                self._news.set()
