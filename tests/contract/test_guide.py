"""The guide's commands, run in order in one shell."""

import os
import re
import subprocess
from pathlib import Path

from tests.harness.contract import contract
from tests.harness.programs import ROOT, program

GUIDE = (ROOT / "docs" / "api.md").read_text("utf-8")
# A block of commands, and what it prints.
STEPS = re.findall(r"```sh\n(.*?)```\n(?:\n```text\n(.*?)```)?", GUIDE, re.DOTALL)
BREAK = "--- next block ---\n"


def test_each_command_prints_what_the_guide_shows(launcher):
    launcher.role("worker", wait=False)
    server = launcher.role("api", env={"GAMENIGHT_RATE_LIMITS": ""})
    script = f"printf -- '{BREAK}'\n".join(commands for commands, _ in STEPS)
    tools = [str(Path(program(name)).parent) for name in ("curl", "jq")]
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script.replace("http://localhost:8000", server.url)],
        env={"PATH": os.pathsep.join([*tools, os.environ["PATH"]])},
        capture_output=True,
        text=True,
        check=False,
        timeout=200,
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert done.stdout.split(BREAK) == [printed for _, printed in STEPS]
    assert len(STEPS) == GUIDE.count("```sh") > 0


def test_the_reference_lists_every_route():
    for method, path, _ in contract().operations.values():
        assert f"`{method} {re.sub(r'{[a-z]+_id}', '{id}', path).removeprefix('/api/v1')}`" in GUIDE
