"""Checks every script and style sheet of the pages against MDN's compatibility data."""

from tests.harness.programs import ROOT
from tests.javascript.tools import HERE, files, install_tools, run

SERVED = ("api", "dashboard")


def check(names, folder=ROOT):
    install_tools()
    run("node", HERE / "compatibility/main.js", *names, folder=folder)


def main():
    found = (file.relative_to(ROOT) for file in files(".js", ".mjs", ".css"))
    served = sorted(file for file in found if file.parts[0] in SERVED)
    check(served)
    print(f"Compatibility: the oldest browsers have all that {len(served)} files use.")


if __name__ == "__main__":
    main()
