"""A table whose turns last long enough for an audience to answer."""

import asyncio
from collections.abc import AsyncIterator, Sequence

import msgspec
from aiohttp import ClientSession

from bench.load.ours import OurTable
from bench.load.strategy import SEATS, Move
from bench.load.table import PATIENCE_SECONDS

MOVES_A_TURN = 90


class StageTable(OurTable):
    """Its voters keep changing their minds, which gives a p99 enough moves."""

    def __init__(self, http: ClientSession, urls: Sequence[str]) -> None:
        super().__init__(http, urls)
        self._votes = 0
        self._rooms: asyncio.Queue[bytes] = asyncio.Queue()

    def stream(self, seat: int) -> AsyncIterator[tuple[int, bytes]]:
        url, on_room = self._url(f"/{self.id}/stream", seat), self._rooms.put_nowait
        return self._caller.stream(url, self.tokens[seat], on_room)

    async def choices(self) -> list[Move]:
        moves = await super().choices()
        if moves[0].type != "guess" or self._votes == MOVES_A_TURN - 1:
            return moves
        view = self.view(0)
        voters = [seat for seat in range(SEATS) if "vote" in view["players"][seat]["actions"]]
        lap, voter = divmod(self._votes, len(voters))
        return [Move(voters[voter], "vote", {"emotion": view["board"]["emotions"][lap % 2]})]

    async def send(self, move: Move) -> None:
        self._votes = self._votes + 1 if move.type == "vote" else 0
        await super().send(move)

    async def answers_tallied(self, turns: int) -> int:
        """Over so many settled turns, as the players' streams tell it."""
        tallies: dict[int, int] = {}
        async with asyncio.timeout(PATIENCE_SECONDS):
            while len(tallies) < turns:
                if last := msgspec.json.decode(await self._rooms.get())["last"]:
                    tallies[last["turn"]] = last["answers"]
        return sum(tallies.values())

    async def watch_url(self) -> str:
        return self._url(f"/{(await self.get())['watch_id']}", 0)
