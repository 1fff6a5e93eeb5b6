"""Lints and type-checks each script that `unchecked.txt` does not list. Finds import circles."""

import re
import sys
from graphlib import CycleError, TopologicalSorter

from tests.harness.programs import ROOT
from tests.javascript.tools import HERE, TOOLS, files, install_tools, run

JAVASCRIPT, TYPESCRIPT = (".js", ".mjs", ".cjs"), (".ts", ".mts", ".cts")
TSC = (
    *("--allowJs", "--checkJs", "--strict", "--noEmit", "--skipLibCheck"),
    *("--target", "es2021", "--module", "preserve", "--moduleDetection", "force"),
    *("--noResolve", HERE / "untyped.d.ts"),
)
IMPORT = re.compile(r"""^(?:import|export)\b(?:[^;"']*\bfrom)?\s*["'](\.[^"']+)""", re.MULTILINE)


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


def main():
    found = set(files(*JAVASCRIPT, *TYPESCRIPT))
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
