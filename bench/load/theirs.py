"""A table on boardgame.io, speaking Socket.IO as its own client does."""

import re
from collections.abc import AsyncIterator, Sequence
from typing import Self

import msgspec
from aiohttp import ClientSession, ClientWebSocketResponse

from bench.load.strategy import SEATS, Json, Move
from bench.load.table import LoadTable
from gamenight_cli.bots.table import NAMES

PING, PONG = b"2", "3"
CONNECT, EVENT = "40/affinity,", "42/affinity,"

_STATES = tuple(f'{EVENT}["{name}"'.encode() for name in ("sync", "update"))
_VERSION = re.compile(rb'"_stateID":(\d+)')


class PeerTable(LoadTable):
    def __init__(self, http: ClientSession, url: str, match: str) -> None:
        super().__init__()
        self._http, self._url, self._match = http, url, match
        self._credentials: list[str] = []
        self._sockets: dict[int, ClientWebSocketResponse] = {}

    @classmethod
    async def start(cls, http: ClientSession, urls: Sequence[str]) -> Self:
        async def post(path: str, body: Json) -> Json:
            url = f"{urls[0]}/games/affinity/{path}"
            async with http.post(url, json=body, raise_for_status=True) as reply:
                return msgspec.json.decode(await reply.read(), type=Json)

        table = cls(http, urls[0], (await post("create", {"numPlayers": SEATS}))["matchID"])
        for seat, name in enumerate(NAMES[:SEATS]):
            joined = await post(f"{table._match}/join", {"playerID": str(seat), "playerName": name})
            table._credentials.append(joined["playerCredentials"])
        return table

    async def stream(self, seat: int) -> AsyncIterator[tuple[int, bytes]]:
        async with self._http.ws_connect(f"{self._url}/socket.io/?EIO=4&transport=websocket") as ws:
            self._sockets[seat] = ws
            await ws.receive()
            await ws.send_str(CONNECT)
            await ws.receive()
            await self._emit(seat, "sync", self._match, str(seat), self._credentials[seat], SEATS)
            async for frame in ws:
                message = frame.data.encode()
                if message == PING:
                    await ws.send_str(PONG)
                elif message.startswith(_STATES) and (version := _VERSION.search(message)):
                    yield int(version[1]), message

    def view(self, seat: int) -> Json:
        name, _, content, *_ = msgspec.json.decode(self.messages[seat][len(EVENT) :])
        view: Json = (content["state"] if name == "sync" else content)["G"]
        return view

    async def send(self, move: Move) -> None:
        player = str(move.seat)
        payload = {
            "type": move.type,
            "args": [move.fields],
            "playerID": player,
            "credentials": self._credentials[move.seat],
        }
        action = {"type": "MAKE_MOVE", "payload": payload}
        await self._emit(move.seat, "update", action, self.version, self._match, player)

    async def _emit(self, seat: int, *event: object) -> None:
        await self._sockets[seat].send_str(EVENT + msgspec.json.encode(event).decode())
