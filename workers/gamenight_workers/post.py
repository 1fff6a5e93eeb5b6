"""Sending a webhook's messages over HTTP, to no address but those that the operator lists."""

import asyncio
import errno
import os
import socket
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from http import HTTPStatus

import aiohttp
from prometheus_client import Counter, Histogram
from standardwebhooks import Webhook as Signer
from yarl import URL

from gamenight.service.commands.deliveries import Lane, Message
from gamenight.webhooks import addresses
from gamenight.webhooks.addresses import Network
from gamenight.webhooks.webhook import Failure, Report, Webhook
from gamenight_workers.reply_socket import ReplySocket

REPLY_SECONDS = 5
# No message is begun after this, so that a spell ends within its lease.
SPELL_SECONDS = 2

_NOT_HTTP = "The reply was not HTTP, or its headers were too long."
_tries = Counter("gamenight_webhook_tries", "Messages sent to webhooks.", ["outcome"])
delivered, failed = _tries.labels("delivered"), _tries.labels("failed")
lateness = Histogram(
    "gamenight_webhook_lateness_seconds",
    "From an event to its receiver's taking it.",
    buckets=(0.1, 0.3, 1, 3, 10, 60, 600),
)


class Spell:
    """One job's sending. Its lanes go side by side, and all stop at the first failure."""

    def __init__(self, webhook: Webhook, networks: Sequence[Network]) -> None:
        self._url, self._signer = webhook.url, Signer(webhook.secret)
        self._networks, self._opened = networks, False
        self._ends = time.monotonic() + SPELL_SECONDS
        self._report = Report()

    def send(self, lanes: Sequence[Lane]) -> Report:
        self._report.cursors = {lane.log: lane.end for lane in lanes}
        if any(lane.messages for lane in lanes):
            # `asyncio.run` would wait at its end for a look-up that has been given up on.
            loop = asyncio.new_event_loop()
            try:
                loop.run_until_complete(self._send_lanes(lanes))
            finally:
                loop.close()
        return self._report

    async def _send_lanes(self, lanes: Sequence[Lane]) -> None:
        async with aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(socket_factory=self._socket),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"Content-Type": "application/json", "User-Agent": "Gamenight"},
            auto_decompress=False,
        ) as client:
            await asyncio.gather(*(self._send_lane(client, lane) for lane in lanes))

    async def _send_lane(self, client: aiohttp.ClientSession, lane: Lane) -> None:
        report = self._report
        for message in lane.messages:
            if report.failure or time.monotonic() > self._ends:
                report.cursors[lane.log] = message.place
                return
            if failure := await self._try(client, message):
                failed.inc()
                report.cursors[lane.log] = message.place
                report.failure = failure if failure.final else report.failure or failure
                return
            delivered.inc()
            report.delivered += 1
            lateness.observe(time.time() - datetime.fromisoformat(message.at).timestamp())

    async def _try(self, client: aiohttp.ClientSession, message: Message) -> Failure | None:
        """The reply's body is never read, so its size and its pace do not matter."""
        now = datetime.now(UTC)
        headers = {
            "webhook-id": message.id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(message.id, now, message.body),
        }
        try:
            url = URL(self._url, encoded=True)
            async with (
                asyncio.timeout(REPLY_SECONDS),
                client.post(
                    url, data=message.body, headers=headers, allow_redirects=False
                ) as reply,
            ):
                return _verdict(reply.status)
        except (aiohttp.ClientError, OSError, ValueError) as error:
            return Failure(self._reason(error))

    def _socket(self, target: aiohttp.AddrInfoType) -> socket.socket:
        """Called for each address just before it is connected to, whatever its name said before."""
        family, kind, protocol, _, address = target
        if not addresses.allows(self._networks, str(address[0])):
            raise PermissionError(errno.EACCES, "Not a listed network")
        self._opened = True
        return ReplySocket(family, kind, protocol)

    def _reason(self, error: Exception) -> str:
        match error:
            case TimeoutError():
                return f"No reply came within {REPLY_SECONDS} seconds."
            case aiohttp.ClientConnectorCertificateError():
                return "Its certificate is not trusted, has expired, or is for another name."
            case aiohttp.ClientSSLError():
                return "The TLS handshake failed."
            case _ if not self._opened:
                return "Its host has no address that this server may call."
            case OSError(errno=errno.EMSGSIZE):
                return _NOT_HTTP
            case OSError(errno=int(number)):
                return f"The connection failed: {os.strerror(number)}."
            case aiohttp.ClientConnectionError():
                return "The connection closed before a reply."
        return _NOT_HTTP


def _verdict(status: int) -> Failure | None:
    if 200 <= status < 300:
        return None
    note = " Redirects are not followed." if 300 <= status < 400 else ""
    return Failure(f"The reply was {status}.{note}", final=status == HTTPStatus.GONE)
