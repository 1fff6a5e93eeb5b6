"""A table on Gamenight, with tokens and idempotency keys."""

import asyncio
import itertools
import secrets
from collections.abc import AsyncIterator, Sequence
from ipaddress import IPv4Address
from typing import Any, Self

import msgspec
from aiohttp import ClientSession

from bench.load.strategy import SEATS, Json, Move
from bench.load.table import LoadTable
from gamenight_cli.bots.table import NAMES

# Ten rounds, with no pause at a reveal: the peer has no timers to pause with.
LONG_GAME = {"harmony_goal": 30, "discord_goal": 30, "reveal_seconds": 0, "compose_seconds": 600}

_addresses = (str(IPv4Address("10.0.0.0") + number) for number in itertools.count(1))


class Refused(Exception):
    """The API's answer was not a success."""


class OurTable(LoadTable):
    def __init__(self, http: ClientSession, urls: Sequence[str]) -> None:
        """The seats are spread over `urls`."""
        super().__init__()
        self._http, self._urls, self._address = http, urls, next(_addresses)
        self.id = ""
        self._tokens: list[str] = []

    @classmethod
    async def start(
        cls, http: ClientSession, urls: Sequence[str], options: Json = LONG_GAME, **settings: Any
    ) -> Self:
        table = cls(http, urls)
        body = {"game": "affinity", "options": options, **settings}
        created = msgspec.json.decode(await table._post("", body))
        table.id = created["session"]["id"]
        for name in NAMES[:SEATS]:
            joined = await table._post(f"/{table.id}/players", {"name": name})
            table._tokens.append(msgspec.json.decode(joined)["token"])
        await table._post(f"/{table.id}/controls", {"type": "start"}, created["token"])
        return table

    async def stream(self, seat: int) -> AsyncIterator[tuple[int, bytes]]:
        url, headers = self._url(f"/{self.id}/stream", seat), _bearer(self._tokens[seat])
        async with self._http.get(url, headers=headers, raise_for_status=True) as reply:
            rest = b""
            async for chunk in reply.content.iter_any():
                *messages, rest = (rest + chunk).split(b"\n\n")
                for message in messages:
                    if not message.startswith(b":"):
                        _, version, data = message.split(b"\n")
                        yield int(version.removeprefix(b"id: ")), data.removeprefix(b"data: ")

    def view(self, seat: int) -> Json:
        return msgspec.json.decode(self.messages[seat], type=Json)

    async def send(self, move: Move) -> None:
        body = {"type": move.type, **move.fields}
        await self._post(f"/{self.id}/moves", body, self._tokens[move.seat], move.seat)

    async def get(self, path: str = "", seat: int = 0) -> Json:
        url, headers = self._url(f"/{self.id}{path}", seat), _bearer(self._tokens[seat])
        async with self._http.get(url, headers=headers, raise_for_status=True) as reply:
            return msgspec.json.decode(await reply.read(), type=Json)

    async def events(self) -> list[Json]:
        events: list[Json] = []
        while page := (await self.get(f"/events?after={len(events)}"))["items"]:
            events += page
        return events

    async def _post(self, path: str, body: Json, token: str = "", seat: int = 0) -> bytes:
        """A rate limit is waited out. Only the setting up of a table is fast enough to meet one."""
        headers = {
            "Content-Type": "application/json",
            "Idempotency-Key": secrets.token_urlsafe(16),
            "X-Forwarded-For": self._address,
            **_bearer(token),
        }
        url, data = self._url(path, seat), msgspec.json.encode(body)
        while True:
            async with self._http.post(url, data=data, headers=headers) as reply:
                content = await reply.read()
            if reply.ok:
                return content
            if reply.status != 429:
                raise Refused(content.decode())
            await asyncio.sleep(int(reply.headers["Retry-After"]))

    def _url(self, path: str, seat: int) -> str:
        return f"{self._urls[seat % len(self._urls)]}/api/v1/sessions{path}"


def _bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}
