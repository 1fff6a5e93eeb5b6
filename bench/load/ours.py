"""A table on Gamenight."""

from collections.abc import AsyncIterator, Sequence
from typing import Any, Self

import msgspec
from aiohttp import ClientSession

from bench.load.calls import Caller
from bench.load.strategy import SEATS, Json, Move
from bench.load.table import LoadTable
from gamenight_cli.bots.table import NAMES

# Ten rounds, with no pause at a reveal: the peer has no timers to pause with.
LONG_GAME = {"harmony_goal": 30, "discord_goal": 30, "reveal_seconds": 0, "compose_seconds": 600}


class OurTable(LoadTable):
    def __init__(
        self,
        http: ClientSession,
        urls: Sequence[str],
        session: str = "",
        tokens: Sequence[str] = (),
    ) -> None:
        """The seats are spread over `urls`."""
        super().__init__()
        self._caller, self._urls = Caller(http), urls
        self.id, self.tokens, self.host_token = session, [*tokens], ""

    @classmethod
    async def start(
        cls, http: ClientSession, urls: Sequence[str], options: Json = LONG_GAME, **settings: Any
    ) -> Self:
        table = cls(http, urls)
        body = {"game": "affinity", "options": options, **settings}
        created = msgspec.json.decode(await table._post("", body))
        table.id, table.host_token = created["session"]["id"], created["token"]
        for name in NAMES[:SEATS]:
            joined = await table._post(f"/{table.id}/players", {"name": name})
            table.tokens.append(msgspec.json.decode(joined)["token"])
        await table.control("start")
        return table

    def stream(self, seat: int) -> AsyncIterator[tuple[int, bytes]]:
        return self._caller.stream(self._url(f"/{self.id}/stream", seat), self.tokens[seat])

    def view(self, seat: int) -> Json:
        return msgspec.json.decode(self.messages[seat], type=Json)

    async def send(self, move: Move) -> None:
        body = {"type": move.type, **move.fields}
        await self._post(f"/{self.id}/moves", body, self.tokens[move.seat], move.seat)

    async def control(self, kind: str) -> None:
        await self._post(f"/{self.id}/controls", {"type": kind}, self.host_token)

    async def get(self, path: str = "", seat: int = 0) -> Json:
        return await self._caller.get(self._url(f"/{self.id}{path}", seat), self.tokens[seat])

    async def events(self) -> list[Json]:
        events: list[Json] = []
        while page := (await self.get(f"/events?after={len(events)}"))["items"]:
            events += page
        return events

    async def add_webhook(self, url: str, types: list[str] | None = None) -> str:
        made = await self._post(
            f"/{self.id}/webhooks", {"url": url, "types": types}, self.host_token
        )
        return str(msgspec.json.decode(made)["webhook"]["id"])

    async def delete(self, part: str = "") -> None:
        await self._caller.delete(self._url(f"/{self.id}{part}", 0), self.host_token)

    async def _post(self, path: str, body: Json, token: str = "", seat: int = 0) -> bytes:
        return await self._caller.post(self._url(path, seat), body, token)

    def _url(self, path: str, seat: int) -> str:
        return f"{self._urls[seat % len(self._urls)]}/api/v1/sessions{path}"
