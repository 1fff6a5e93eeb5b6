"""A process's one subscription, which outlasts the loss of its connection."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import structlog
from redis import RedisError

from gamenight.store.store import Store

PING_SECONDS = 1.0
RETRY_SECONDS = 0.2
# A primary that has died says nothing, so silence after this many pings is taken for its death.
UNANSWERED_PINGS = 3

log = structlog.get_logger()


class Subscription:
    """Messages sent before `on_subscribed` may have been missed, so its callee reads again."""

    def __init__(
        self,
        store: Store,
        on_message: Callable[[str, bytes], None],
        on_subscribed: Callable[[str], None],
    ) -> None:
        self._pool = store.client.connection_pool
        self._on_message, self._on_subscribed = on_message, on_subscribed
        self._channels: set[str] = set()
        self._connection: Any = None
        self._sending = threading.Lock()

    def add(self, channel: str) -> None:
        self._channels.add(channel)
        self._tell(channel)

    def remove(self, channel: str) -> None:
        self._channels.discard(channel)
        self._tell(channel)

    def run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            try:
                self._listen(stopping)
            except Exception as error:
                # A socket closed under the reader fails in many ways, and all mean the same.
                log.debug("subscription_lost", error=type(error).__name__)
                time.sleep(RETRY_SECONDS)

    def _listen(self, stopping: threading.Event) -> None:
        connection = self._pool.get_connection()
        try:
            with self._sending:
                self._connection = connection
                if self._channels:
                    self._send("SUBSCRIBE", *self._channels)
            pings = 0
            while self._connection and pings <= UNANSWERED_PINGS and not stopping.is_set():
                if connection.should_reconnect():
                    return
                if connection.can_read(timeout=PING_SECONDS):
                    pings = 0
                    self._deliver(connection.read_response())
                else:
                    pings += 1
                    with self._sending:
                        self._send("PING")
        finally:
            with self._sending:
                self._connection = None
                with suppress(RedisError):
                    connection.disconnect()
            self._pool.release(connection)

    def _deliver(self, reply: object) -> None:
        match reply:
            case [b"message", bytes(channel), bytes(message)]:
                self._on_message(channel.decode(), message)
            case [b"subscribe", bytes(channel), _]:
                self._on_subscribed(channel.decode())

    def _tell(self, channel: str) -> None:
        with self._sending:
            self._send("SUBSCRIBE" if channel in self._channels else "UNSUBSCRIBE", channel)

    def _send(self, *command: str) -> None:
        """A failure ends the connection: redis-py would reconnect in silence, with no channels."""
        if self._connection:
            try:
                self._connection.send_command(*command, check_health=False)
            except RedisError:
                self._connection = None
