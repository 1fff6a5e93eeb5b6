"""Requests to Gamenight, with tokens and idempotency keys."""

import asyncio
import itertools
import secrets
from collections.abc import AsyncIterator, Callable
from ipaddress import IPv4Address

import msgspec
from aiohttp import ClientSession

from bench.load.strategy import Json

_ROOM = b"event: room\ndata: "
_addresses = (str(IPv4Address("10.0.0.0") + number) for number in itertools.count(1))


class Refused(Exception):
    """The API's answer was not a success."""


class Conflict(Refused):
    """The rules said no."""


class Caller:
    """It names an address of its own."""

    def __init__(self, http: ClientSession) -> None:
        self._http, self._address = http, next(_addresses)

    async def get(self, url: str, token: str = "") -> Json:
        async with self._http.get(url, headers=_bearer(token), raise_for_status=True) as reply:
            return msgspec.json.decode(await reply.read(), type=Json)

    async def delete(self, url: str, token: str) -> None:
        async with self._http.delete(url, headers=_bearer(token), raise_for_status=True):
            pass

    async def post(self, url: str, body: Json, token: str = "") -> bytes:
        """A rate limit is waited out. Only setting up is fast enough to meet one."""
        headers = {
            "Content-Type": "application/json",
            "Idempotency-Key": secrets.token_urlsafe(16),
            "X-Forwarded-For": self._address,
            **_bearer(token),
        }
        data = msgspec.json.encode(body)
        while True:
            async with self._http.post(url, data=data, headers=headers) as reply:
                content = await reply.read()
            if reply.ok:
                return content
            if reply.status != 429:
                raise (Conflict if reply.status == 409 else Refused)(content.decode())
            await asyncio.sleep(int(reply.headers["Retry-After"]))

    async def stream(
        self, url: str, token: str, on_room: Callable[[bytes], object] | None = None
    ) -> AsyncIterator[tuple[int, bytes]]:
        """Each view, with its version."""
        url += "?room=true" if on_room else ""
        headers = {"X-Forwarded-For": self._address, **_bearer(token)}
        async with self._http.get(url, headers=headers, raise_for_status=True) as reply:
            rest = b""
            async for chunk in reply.content.iter_any():
                *messages, rest = (rest + chunk).split(b"\n\n")
                for message in messages:
                    if on_room and message.startswith(_ROOM):
                        on_room(message.removeprefix(_ROOM))
                    elif not message.startswith(b":"):
                        _, version, data = message.split(b"\n")
                        yield int(version.removeprefix(b"id: ")), data.removeprefix(b"data: ")


def _bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}
