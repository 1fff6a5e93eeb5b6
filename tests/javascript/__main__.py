"""Lints and type-checks each script that `unchecked.txt` does not list. Finds import circles."""

import os
import re
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from tests.harness.programs import ROOT, program

HERE = Path(__file__).parent
TOOLS = HERE / "node_modules"
JAVASCRIPT, TYPESCRIPT = (".js", ".mjs", ".cjs"), (".ts", ".mts", ".cts")
TSC = (
    *("--allowJs", "--checkJs", "--strict", "--noEmit", "--skipLibCheck"),
    *("--target", "es2021", "--module", "preserve", "--moduleDetection", "force"),
    *("--noResolve", HERE / "untyped.d.ts"),
)
IMPORT = re.compile(r"""^(?:import|export)\b(?:[^;"']*\bfrom)?\s*["'](\.[^"']+)""", re.MULTILINE)


def scripts():
    """Every script in the repository, whether or not git knows it yet."""
    ignored = {".git/", *(ROOT / ".gitignore").read_text().split()}
    for folder, folders, names in os.walk(ROOT):
        folders[:] = [name for name in folders if f"{name}/" not in ignored]
        yield from (Path(folder, name) for name in names if name.endswith(JAVASCRIPT + TYPESCRIPT))


def unchecked():
    lines = (HERE / "unchecked.txt").read_text().splitlines()
    return {ROOT / line for line in lines if not line.startswith("#")}


def imported_by(module):
    return [(module.parent / name).resolve() for name in IMPORT.findall(module.read_text("utf-8"))]


def refuse_circles(modules):
    imports = {module: imported_by(module) for module in modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        circle = (str(module.relative_to(ROOT)) for module in reversed(error.args[1]))
        sys.exit("An import circle: " + "\n  imports ".join(circle))


def run(*command, folder=ROOT):
    path = os.pathsep.join([str(Path(program("npm", "nodejs")).parent), os.environ["PATH"]])
    done = subprocess.run(command, cwd=folder, env=os.environ | {"PATH": path}, check=False)
    if done.returncode:
        sys.exit(done.returncode)


def install_tools():
    installed, lock = TOOLS / ".package-lock.json", HERE / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < lock.stat().st_mtime:
        run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", folder=HERE)


def main():
    found = set(scripts())
    if gone := unchecked() - found:
        sys.exit(f"Take these out of unchecked.txt, since they are gone: {sorted(map(str, gone))}")
    refuse_circles(found)
    checked = sorted(found - unchecked())
    linted = [script for script in checked if script.suffix in JAVASCRIPT]
    typed = [script for script in checked if not script.is_relative_to(ROOT / "tests")]
    install_tools()
    run(TOOLS / ".bin/eslint", "--config", HERE / "eslint.config.js", "--max-warnings=0", *linted)
    run(TOOLS / ".bin/tsc", *TSC, *typed)
    print(f"Scripts: {len(linted)} linted, {len(typed)} type-checked, no import circle.")


if __name__ == "__main__":
    main()
