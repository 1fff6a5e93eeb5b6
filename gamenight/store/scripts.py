"""Running the Lua scripts."""

from collections.abc import Sequence
from hashlib import sha1
from importlib.resources import files
from typing import Any

from redis import Redis
from redis.exceptions import NoScriptError


class Script:
    """Goes straight to a connection, past the retries and tracing that we do not use."""

    def __init__(self, client: Redis, name: str, flags: str = "") -> None:
        source = (files(__package__) / "lua" / f"{name}.lua").read_bytes()
        self._source = source.replace(b"#!lua", f"#!lua {flags}".strip().encode(), 1)
        self._digest = sha1(self._source, usedforsecurity=False).hexdigest()
        self._pool: Any = client.connection_pool

    def __call__(self, keys: Sequence[str], arguments: Sequence[object]) -> Any:
        connection = self._pool.get_connection()
        try:
            return self.on(connection, keys, arguments)
        finally:
            self._pool.release(connection)

    def on(self, connection: Any, keys: Sequence[str], arguments: Sequence[object]) -> Any:
        try:
            command = _packed("EVALSHA", self._digest, len(keys), *keys, *arguments)
            connection.send_packed_command([command])
            return connection.read_response()
        except NoScriptError:
            connection.send_command(b"EVAL", self._source, len(keys), *keys, *arguments)
            return connection.read_response()


def _packed(*words: object) -> bytes:
    """redis-py is slower, and sends a commit in three writes, each waking Redis."""
    parts = [word if isinstance(word, bytes) else str(word).encode() for word in words]
    return b"*%d\r\n" % len(parts) + b"".join([b"$%d\r\n%b\r\n" % (len(p), p) for p in parts])
