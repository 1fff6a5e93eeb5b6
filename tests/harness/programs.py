"""The programs that tests run: from PATH, else fetched."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from gamenight_cli.local.conda_forge import fetch

GAMENIGHT = (sys.executable, "-m", "gamenight_cli")
ROOT = Path(__file__).parents[2]


@cache
def program(name, package=None):
    """The path of `name`, which conda-forge has in `package` if that is named otherwise."""
    beside_python = str(Path(sys.executable).parent)
    on_path = shutil.which(name, path=beside_python) or shutil.which(name)
    return on_path or str(fetch(package or name) / name)


def chromium():
    """The path of an installed Chromium, or None for the one that Playwright downloads."""
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def install_chromium():
    if chromium():
        return
    if os.geteuid() == 0 and shutil.which("apt-get"):
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-qq", "-y", "chromium"], check=True)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    install_chromium()
