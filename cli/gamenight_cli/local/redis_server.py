"""A Redis of our own: found or fetched, on a Unix socket, with its data in one folder."""

import fcntl
import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from urllib.parse import quote

import click
from platformdirs import user_data_path
from redis import Redis, RedisError

from gamenight.store.connection import OLDEST_VERSION
from gamenight_cli.listeners import HANDOVER_SECONDS
from gamenight_cli.local.conda_forge import FetchError, fetch
from gamenight_cli.local.tether import Tethered

PRIVATE = ("--port", "0", "--unixsocketperm", "700")
# With `everysec`, Redis may reply before it has written, so its death could lose a move.
DURABLE = ("--appendonly", "yes", "--appendfsync", "always", "--save", "")
# Another server may be on PATH next time, and it could not read a newer one's snapshots.
PORTABLE = ("--aof-use-rdb-preamble", "no")
# Redis takes some damage for a torn end, and would drop all that follows. mend.sh tells them apart.
CAUTIOUS = ("--aof-load-truncated", "no")
SOCKET = "redis.sock"
MEND = Path(__file__).with_name("mend.sh")


def find_redis() -> str:
    for name in ("redis-server", "valkey-server"):
        if (program := shutil.which(name)) and _major_version(program) >= OLDEST_VERSION:
            return program
    try:
        return str(fetch(f"redis-server >={OLDEST_VERSION}") / "redis-server")
    except FetchError as error:
        raise click.ClickException(
            f"Redis {OLDEST_VERSION} or newer is needed, and could not be fetched ({error}). "
            "Install redis-server or valkey-server, or set REDIS_URL."
        ) from None


def checker_of(program: str) -> Path:
    server = Path(program).absolute()
    return server.with_name(server.name.replace("server", "check-aof"))


def _major_version(program: str) -> int:
    try:
        said = subprocess.run([program, "--version"], capture_output=True, check=False).stdout
    except OSError:
        return 0
    found = re.search(rb"v=(\d+)\.", said)
    return int(found[1]) if found else 0


@dataclass(frozen=True)
class LocalRedis:
    program: str
    folder: Path
    socket_path: Path
    lock: IO[str]

    @property
    def url(self) -> str:
        return _url(self.socket_path)

    @property
    def _log(self) -> Path:
        return self.folder / "redis.log"

    def launch(self) -> Tethered:
        self._mend()
        listening = ("--unixsocket", str(self.socket_path))
        with self._log.open("w") as log:
            return Tethered(
                [self.program, *listening, *PRIVATE, *DURABLE, *PORTABLE, *CAUTIOUS],
                cwd=self.folder,
                # Redis refuses to start in a locale that is not installed.
                env=os.environ | {"LC_ALL": "C"},
                stdout=log,
                stderr=log,
                # The folder stays locked for as long as Redis could write to it.
                pass_fds=[self.lock.fileno()],
            )

    def _mend(self) -> None:
        done = subprocess.run(
            ["/bin/sh", MEND, checker_of(self.program)],
            cwd=self.folder,
            capture_output=True,
            text=True,
            errors="replace",
            pass_fds=[self.lock.fileno()],
            check=False,
        )
        if done.returncode:
            raise click.ClickException(done.stderr.strip() or f"Could not check {self.folder}.")
        click.echo(done.stderr, err=True, nl=False)

    def answers(self) -> bool:
        try:
            with Redis.from_url(self.url, socket_timeout=1) as client:
                return bool(client.ping())
        except RedisError:
            return False

    def last_words(self) -> str:
        last_line = self._log.read_text(errors="replace").strip().rpartition("\n")[2]
        return f"{self._log} ends: {last_line.split(' # ', 1)[-1]}"


def folder_for(data_dir: Path | None) -> Path:
    return (data_dir or user_data_path("gamenight")).expanduser().absolute()


@contextmanager
def local_redis(folder: Path) -> Iterator[LocalRedis]:
    """Claim `folder` for one installation. The server is not started yet."""
    with ExitStack() as held:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = held.enter_context((folder / "lock").open("a"))
            _take(lock, folder)
        except OSError as error:
            raise click.ClickException(
                f"Cannot keep games in {folder}: {error.strerror}. "
                "Choose another folder with --data-dir."
            ) from None
        socket_path = folder / SOCKET
        if not _can_hold_socket(socket_path):
            short = tempfile.TemporaryDirectory(prefix="gamenight-", dir="/tmp")
            socket_path = Path(held.enter_context(short), socket_path.name)
        # For visitors.
        (folder / "lock").write_bytes(bytes(socket_path))
        yield LocalRedis(find_redis(), folder, socket_path, lock)


@contextmanager
def visit(folder: Path) -> Iterator[str]:
    """The URL of the Redis that keeps `folder`, which is started for the while if none runs."""
    if socket_path := _socket_in_use(folder):
        yield _url(socket_path)
        return
    with local_redis(folder) as redis:
        server = redis.launch()
        try:
            while not redis.answers():
                if not server.running:
                    raise click.ClickException(f"Redis would not start. {redis.last_words()}")
                time.sleep(0.05)
            yield redis.url
        finally:
            server.stop(HANDOVER_SECONDS)


def _socket_in_use(folder: Path) -> Path | None:
    """Release 1.0 leaves its lock empty."""
    with suppress(OSError), (folder / "lock").open("rb") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return folder / (os.fsdecode(lock.read()) or SOCKET)
    return None


def _url(socket_path: Path) -> str:
    return f"unix://{quote(str(socket_path))}"


def _take(lock: IO[str], folder: Path) -> None:
    give_up = time.monotonic() + HANDOVER_SECONDS
    while time.monotonic() < give_up:
        try:
            return fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            time.sleep(0.1)
    raise click.ClickException(
        f"Another gamenight keeps its games in {folder}. "
        "Stop it, or choose another folder with --data-dir."
    )


def _can_hold_socket(path: Path) -> bool:
    """Not if the path is over about 100 bytes, nor on a memory stick or a Windows drive."""
    try:
        path.unlink(missing_ok=True)
        with socket.socket(socket.AF_UNIX) as trial:
            trial.bind(str(path))
        path.unlink()
    except OSError:
        return False
    return True
