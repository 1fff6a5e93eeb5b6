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
            pieces = connection.pack_command(b"EVALSHA", self._digest, len(keys), *keys, *arguments)
            # redis-py would send a commit in three writes, and wake Redis for each.
            connection.send_packed_command([b"".join(pieces)])
            return connection.read_response()
        except NoScriptError:
            connection.send_command(b"EVAL", self._source, len(keys), *keys, *arguments)
            return connection.read_response()
