"""A PostgreSQL for the durable peer, in a folder of its own, with only a Unix socket."""

import os
import pwd
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

import click

from gamenight_cli.local.conda_forge import FetchError, fetch
from gamenight_cli.local.tether import Tethered

USER = "postgres"
PROGRAMS = ("postgres", "initdb", "psql")
DEBIAN = Path("/usr/lib/postgresql")
OLDEST_VERSION = 14
SETTINGS = {
    "listen_addresses": "",
    # Each commit is on disk before it is acknowledged, as with our Redis.
    "fsync": "on",
    "synchronous_commit": "on",
    # The rest spare it whatever work a run of minutes can do without.
    "wal_level": "minimal",
    "max_wal_senders": "0",
    "shared_buffers": "256MB",
    "default_toast_compression": "lz4",
    "checkpoint_timeout": "1h",
    "max_wal_size": "4GB",
    "autovacuum": "off",
    "track_activities": "off",
    "track_counts": "off",
}


class Postgres:
    def __init__(self, folder: Path) -> None:
        self.folder, self._programs = folder, _installed() or _fetched(folder)
        self._as_owner: dict[str, Any] = {"cwd": folder, "env": {"LC_ALL": "C"}}
        # It refuses to run as root.
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            self._as_owner |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def launch(self) -> Tethered:
        made = self._run("initdb", "data", "--username", USER, "--encoding=UTF8", "--auth=trust")
        if made.returncode:
            raise click.ClickException(f"PostgreSQL could not make its files:\n{made.stderr}")
        options = [f"--{name}={value}" for name, value in SETTINGS.items()]
        command = [str(self._programs / "postgres"), "-D", "data", "-k", str(self.folder), *options]
        with (self.folder / "postgres.log").open("w") as log:
            return Tethered(command, stdout=log, stderr=log, **self._as_owner)

    def ask(self, query: str) -> str:
        """Its one value, or nothing if the query failed."""
        at = ("--host", str(self.folder), "--username", USER)
        return self._run("psql", *at, "-XAt", "--command", query).stdout.strip()

    def _run(self, program: str, *arguments: str) -> subprocess.CompletedProcess[str]:
        command = [str(self._programs / program), *arguments]
        return subprocess.run(
            command, capture_output=True, text=True, check=False, **self._as_owner
        )


def _installed() -> Path | None:
    on_path = shutil.which("postgres")
    found = [*([Path(on_path).resolve().parent] if on_path else []), *DEBIAN.glob("*/bin")]
    return next(filter(_will_do, found), None)


def _will_do(programs: Path) -> bool:
    if not all((programs / name).exists() for name in PROGRAMS):
        return False
    said = subprocess.check_output([programs / "postgres", "--version"], text=True)
    version = re.search(r"\d+", said)
    return bool(version and int(version[0]) >= OLDEST_VERSION)


def _fetched(folder: Path) -> Path:
    try:
        programs = fetch(f"postgresql >={OLDEST_VERSION}")
    except FetchError as error:
        raise click.ClickException(
            f"PostgreSQL {OLDEST_VERSION} or newer is needed, and could not be fetched ({error})."
        ) from None
    if os.geteuid() != 0:
        return programs
    # Root's cache is closed to the user that it will run as.
    return shutil.copytree(programs.parent, folder / "programs", symlinks=True) / programs.name
