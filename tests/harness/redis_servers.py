"""Real Redis servers, on loopback."""

from functools import cache

from redis import Redis, RedisError

from gamenight_cli.local.redis_server import find_redis
from tests.harness.network import free_port
from tests.harness.processes import Process

redis_program = cache(find_redis)


class RedisServer(Process):
    """Keeps nothing on disk, unless `options` say so."""

    def __init__(self, folder, *options, port=None, config=None, env=None):
        folder.mkdir()
        self.folder = folder
        self.port = port or free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = Redis.from_url(self.url, socket_timeout=5)
        (folder / "redis.conf").write_text(config or 'save ""\n')
        listening = ("--bind", "127.0.0.1", "--port", self.port)
        command = [redis_program(), folder / "redis.conf", *listening, *options]
        super().__init__(command, folder / "redis.log", {"LC_ALL": "C"} | (env or {}), cwd=folder)

    def ready(self):
        self.wait_until(self._answers, "Redis answered")
        return self

    def _answers(self):
        try:
            return self.client.ping()
        except RedisError as error:
            return "auth" in str(error).lower()


def start_redis(launcher, *options, **more):
    """A Redis of the test's own, to freeze, fill or kill."""
    return launcher.adopt(RedisServer(launcher.path("redis"), *options, **more)).ready()
