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
# The first has no tabs or address bar, which cost more to open than most of our pages.
CHROMIUMS = ("chromium-headless-shell", "chromium")
# Debian's packages for tests/browsers.
ENGINES = ("firefox-esr", "webkit2gtk-driver", "xvfb")


@cache
def program(name, package=None):
    """The path of `name`, which conda-forge has in `package` if that is named otherwise."""
    beside_python = str(Path(sys.executable).parent)
    on_path = shutil.which(name, path=beside_python) or shutil.which(name)
    return on_path or str(fetch(package or name) / name)


def _first_on_path(*names):
    return next(filter(None, map(shutil.which, names)), None)


def chromium():
    """The path of an installed Chromium, or None for the one that Playwright downloads."""
    return _first_on_path(*CHROMIUMS, "chromium-browser", "google-chrome")


def firefox():
    return _first_on_path("firefox-esr", "firefox")


def install_from_debian(*packages):
    """Returns whether that was possible."""
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        return False
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    install = ["apt-get", "install", "-qq", "-y", "--no-install-recommends", *packages]
    subprocess.run(install, check=True, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})
    return True


def install_browsers():
    if not chromium() and not install_from_debian(*CHROMIUMS):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    has_engines = firefox() and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")
    if not has_engines and not install_from_debian(*ENGINES):
        print(f"tests/browsers will fail without {', '.join(ENGINES)}.", file=sys.stderr)
    program("geckodriver")


def install_compiler():
    if not shutil.which("cc") and not install_from_debian("gcc", "libc6-dev"):
        print("The tests that step Redis's clock will fail without cc.", file=sys.stderr)


if __name__ == "__main__":
    install_browsers()
    install_compiler()
