"""Programs from conda-forge, fetched once into the user's cache."""

import fcntl
import re
import shutil
import subprocess
import sys
from pathlib import Path

import click
from platformdirs import user_cache_path


class FetchError(Exception):
    """The package could not be had. The message says why."""


def fetch(package: str) -> Path:
    """The folder that holds the programs of `package`, which may name versions: `etcd >=3`."""
    prefix = user_cache_path("gamenight") / "programs" / re.sub(r"[^\w-]+", "-", package)
    complete = prefix / "complete"
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with prefix.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not complete.exists():
                click.echo(f"Fetching {package} from conda-forge into {prefix}, once.", err=True)
                shutil.rmtree(prefix, ignore_errors=True)
                install_into(package, prefix)
                complete.touch()
    except OSError as error:
        raise FetchError(str(error)) from None
    return prefix / "bin"


def install_into(package: str, prefix: Path) -> None:
    """In a process of its own, since the solver keeps its threads and its memory."""
    command = [sys.executable, "-P", "-m", __name__, package, str(prefix)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise FetchError(" ".join(done.stderr.split()) or f"status {done.returncode}")


async def _install(package: str, prefix: str) -> None:
    from rattler import VirtualPackage, install, solve

    records = await solve(["conda-forge"], [package], virtual_packages=VirtualPackage.detect())
    await install(records, prefix, show_progress=False)


if __name__ == "__main__":
    import asyncio
    import os

    try:
        asyncio.run(_install(*sys.argv[1:]))
    except Exception as failure:
        print(failure, file=sys.stderr, flush=True)
        os._exit(1)
    # The solver's threads can crash an interpreter that is shutting down.
    os._exit(0)
