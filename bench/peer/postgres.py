"""A PostgreSQL for the durable peer, in a folder of its own, with only a Unix socket."""

import os
import pwd
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

import click

from gamenight_cli.local.conda_forge import FetchError, fetch, install_into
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
        self.folder = folder
        self._as_owner: dict[str, Any] = {"cwd": folder, "env": {"LC_ALL": "C"}}
        # It refuses to run as root.
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            self._as_owner |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        self._programs = next(filter(self._will_do, _installed()), None) or _fetched(folder)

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

    def _will_do(self, programs: Path) -> bool:
        """Not if it is too old, is in part missing, or is out of its user's reach."""
        try:
            said = [
                subprocess.check_output([programs / name, "--version"], **self._as_owner)
                for name in PROGRAMS
            ]
        except (OSError, subprocess.CalledProcessError):
            return False
        version = re.search(rb"\d+", said[0])
        return bool(version and int(version[0]) >= OLDEST_VERSION)


def _installed() -> list[Path]:
    on_path = shutil.which("postgres")
    return [*([Path(on_path).resolve().parent] if on_path else []), *DEBIAN.glob("*/bin")]


def _fetched(folder: Path) -> Path:
    package = f"postgresql >={OLDEST_VERSION}"
    try:
        if os.geteuid() != 0:
            return fetch(package)
        # Root's cache is closed to the user that it will run as.
        install_into(package, folder / "programs")
        return folder / "programs" / "bin"
    except FetchError as error:
        raise click.ClickException(
            f"PostgreSQL {OLDEST_VERSION} or newer is needed, and could not be fetched ({error})."
        ) from None
