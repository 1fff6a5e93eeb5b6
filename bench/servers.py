"""The servers under test, on loopback, and what their processes use."""

import os
import socket
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import click
import httpx
import psutil

from bench import cpu, disk, peer
from bench.peer.postgres import Postgres
from gamenight_cli.listeners import LOOPBACK
from gamenight_cli.local.redis_server import local_redis
from gamenight_cli.local.tether import Tethered

START_SECONDS = 120
STOP_SECONDS = 10
QUIET_SECONDS = 0.2


@dataclass
class Server:
    """Every process of one installation, by role."""

    folder: Path
    held: ExitStack
    urls: list[str] = field(default_factory=list)
    redis_url: str = ""
    pages_url: str = ""
    _roles: list[tuple[str, psutil.Process]] = field(default_factory=list)

    @property
    def roles(self) -> list[str]:
        return [*dict.fromkeys(role for role, _ in self._roles)]

    def cpu_seconds(self) -> dict[str, float]:
        used = dict.fromkeys(self.roles, 0.0)
        for role, process in self._processes():
            with suppress(psutil.NoSuchProcess):
                used[role] += cpu.seconds(process)
        return used

    def resident_bytes(self) -> int:
        return sum(process.memory_info().rss for _, process in self._processes())

    def adopt(self, role: str, child: Tethered) -> None:
        self.held.callback(child.stop, STOP_SECONDS)
        self._roles.append((role, psutil.Process(child.process.pid)))

    def start(self, role: str, command: list[str], settings: Mapping[str, str]) -> str:
        """`command` is given a free port as its last argument. Returns the address."""
        with socket.create_server((LOOPBACK, 0)) as probe:
            port = probe.getsockname()[1]
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("GAMENIGHT_")}
        with (self.folder / f"{role}.log").open("ab") as log:
            process = Tethered(
                [*command, str(port)], env=inherited | dict(settings), stdout=log, stderr=log
            )
        self.adopt(role, process)
        return f"http://{LOOPBACK}:{port}"

    def wait_until(self, what: str, ready: Callable[[], bool]) -> None:
        give_up = time.monotonic() + START_SECONDS
        while not ready():
            ended = any(process.status() == psutil.STATUS_ZOMBIE for _, process in self._roles)
            if ended or time.monotonic() > give_up:
                logs = "".join(log.read_text()[-2000:] for log in self.folder.glob("*.log"))
                raise click.ClickException(f"Gave up waiting for {what}:\n{logs}")
            time.sleep(0.1)

    def wait_for_quiet(self) -> None:
        """So that the work of opening or closing streams is not in the next measurement."""

        def is_quiet() -> bool:
            before = sum(self.cpu_seconds().values())
            time.sleep(QUIET_SECONDS)
            return sum(self.cpu_seconds().values()) - before < QUIET_SECONDS / 10

        self.wait_until("the server to be idle", is_quiet)

    def _processes(self) -> Iterator[tuple[str, psutil.Process]]:
        for role, parent in self._roles:
            for process in (parent, *parent.children(recursive=True)):
                yield role, process


@contextmanager
def gamenight(*roles: str, **further: str) -> Iterator[Server]:
    """Default settings: rate limits, a log line a request, and a Redis that syncs each write."""
    with _server() as server:
        redis = server.held.enter_context(local_redis(server.folder))
        server.adopt("redis", redis.launch())
        server.wait_until("Redis", redis.answers)
        server.redis_url = redis.url
        # Each table names an address of its own, as it would through a proxy.
        settings = {"REDIS_URL": redis.url, "GAMENIGHT_TRUSTED_PROXIES": LOOPBACK, **further}
        started = [
            (role, server.start(role, [*_GAMENIGHT, role, "--port"], settings))
            for role in roles or ("api", "worker")
        ]
        for role, url in started:
            server.wait_until(f"the {role}", _answers(f"{url}/readyz"))
        server.urls = [url for role, url in started if role != "worker"]
        yield server


@contextmanager
def gamenight_with_pages(apis: int = 1) -> Iterator[Server]:
    """The dashboard has a process of its own, so that its CPU is told from the API's."""
    with gamenight(*["api"] * apis, "worker", GAMENIGHT_CORS_ORIGINS="*") as server:
        command = [*_GAMENIGHT, "dashboard", "--port"]
        server.pages_url = server.start("dashboard", command, {"GAMENIGHT_API_URL": server.urls[0]})
        server.wait_until("the dashboard", _answers(f"{server.pages_url}/healthz"))
        yield server


@contextmanager
def boardgame_io() -> Iterator[Server]:
    with _server() as server:
        _start_peer(server)
        yield server


@contextmanager
def boardgame_io_on_postgres() -> Iterator[tuple[Server, Postgres]]:
    with _server() as server:
        database = Postgres(server.folder)
        server.adopt("postgres", database.launch())
        server.wait_until("the database", lambda: bool(database.ask("select 1")))
        _start_peer(server, POSTGRES_FOLDER=str(database.folder))
        yield server, database


def _start_peer(server: Server, **settings: str) -> None:
    command = ["node", str(peer.install())]
    url = server.start("node", command, {"NODE_ENV": "production", **settings})
    server.wait_until("the peer", _answers(f"{url}/games"))
    server.urls = [url]


_GAMENIGHT = (sys.executable, "-m", "gamenight_cli")


@contextmanager
def _server() -> Iterator[Server]:
    with (
        tempfile.TemporaryDirectory(prefix="bench-", dir=disk.FOLDER) as folder,
        ExitStack() as held,
    ):
        yield Server(Path(folder), held)


def _answers(url: str) -> Callable[[], bool]:
    client = httpx.Client(trust_env=False)

    def ready() -> bool:
        try:
            return client.get(url, headers={"Connection": "close"}).is_success
        except httpx.TransportError:
            return False

    return ready
