"""The npm tools that `package.json` pins, and the files that they are run on."""

import os
import subprocess
import sys
from pathlib import Path

from tests.harness.programs import ROOT, program

HERE = Path(__file__).parent
TOOLS = HERE / "node_modules"


def files(*suffixes):
    """Every such file in the repository, whether or not git knows it yet."""
    ignored = {".git/", *(ROOT / ".gitignore").read_text().split()}
    for folder, folders, names in os.walk(ROOT):
        folders[:] = [name for name in folders if f"{name}/" not in ignored]
        yield from (Path(folder, name) for name in names if name.endswith(suffixes))


def run(*command, folder=ROOT):
    path = os.pathsep.join([str(Path(program("npm", "nodejs")).parent), os.environ["PATH"]])
    done = subprocess.run(command, cwd=folder, env=os.environ | {"PATH": path}, check=False)
    if done.returncode:
        sys.exit(done.returncode)


def install_tools():
    installed, lock = TOOLS / ".package-lock.json", HERE / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < lock.stat().st_mtime:
        run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", folder=HERE)
