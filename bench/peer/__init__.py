"""boardgame.io, the peer. It is installed into the user's cache, never into the checkout."""

import shutil
import subprocess
from pathlib import Path

import click
import msgspec
from platformdirs import user_cache_path

from gamenight.decks.catalog import builtin_decks

SOURCE = Path(__file__).parent
LOCK = "package-lock.json"


def install() -> Path:
    """The path of the server's script."""
    if not (shutil.which("node") and shutil.which("npm")):
        raise click.ClickException("The peer needs Node.js and npm on PATH.")
    folder = user_cache_path("gamenight") / "bench-peers"
    folder.mkdir(parents=True, exist_ok=True)
    for file in (*SOURCE.glob("*.js"), *SOURCE.glob("*.json")):
        shutil.copy(file, folder)
    (folder / "cards.json").write_bytes(msgspec.json.encode(builtin_decks()["affinity-en"].cards))
    installed = folder / "node_modules" / LOCK
    if not installed.exists() or installed.read_bytes() != (SOURCE / LOCK).read_bytes():
        command = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        if subprocess.run(command, cwd=folder, check=False).returncode:
            raise click.ClickException(f"npm could not install the peer into {folder}.")
        shutil.copy(SOURCE / LOCK, installed)
    return folder / "server.js"
