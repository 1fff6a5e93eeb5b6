"""The guide's commands, run in order in one shell."""

import os
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from tests.harness.contract import contract
from tests.harness.network import free_port
from tests.harness.programs import ROOT, program
from tests.harness.receiver import LOOPBACK

GUIDE = (ROOT / "docs" / "api.md").read_text("utf-8")
# A block of commands, and what it prints.
STEPS = re.findall(r"```sh\n(.*?)```\n(?:\n```text\n(.*?)```)?", GUIDE, re.DOTALL)
END_JOBS = "trap 'kill $(jobs -p) 2> /dev/null || true' EXIT"
BREAK = "--- next block ---\n"


def test_each_command_prints_what_the_guide_shows(launcher):
    launcher.role("worker", env=LOOPBACK, wait=False)
    server = launcher.role("api", env={"GAMENIGHT_RATE_LIMITS": "", **LOOPBACK})
    script = f"printf -- '{BREAK}'\n".join(commands for commands, _ in STEPS)
    for written, here in {
        "http://localhost:8000": server.url,
        ".venv/bin/flask": f"{sys.executable} -m flask",
        "9000": str(free_port()),
    }.items():
        script = script.replace(written, here)
    tools = [str(Path(program(name)).parent) for name in ("curl", "jq")]
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", f"{END_JOBS}\n{script}"],
        env={"PATH": os.pathsep.join([*tools, os.environ["PATH"]])},
        cwd=ROOT,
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


def test_the_guides_event_source_outlasts_a_503(launcher, connect, browser):
    server = launcher.role("api")
    table = connect(server.url).table("affinity")
    (script,) = re.findall(r"```js\n(.*?)```", GUIDE, re.DOTALL)
    with closing(browser.new_context(bypass_csp=True)) as context:
        page = context.new_page()
        page.goto(f"{server.url}/healthz")
        page.route("**/stream", lambda route: route.fulfill(status=503), times=1)
        page.add_script_tag(content=script)
        page.evaluate(f"follow('/api/v1{table.path}', (view) => (document.title = view.status))")
        expect(page).to_have_title("playing")
