"""Installed as a user would, away from the checkout, with only the declared dependencies."""

import shutil
import subprocess
import sys

import pytest

from tests.harness.network import free_port
from tests.harness.processes import Server
from tests.harness.programs import ROOT, program
from tests.harness.waiting import wait_for


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of its own, so that changes not yet committed count."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-zco", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=0")
    for command in (["init"], ["add", "."], [*author, "commit", "-m", "Test"]):
        run("git", *command, cwd=folder)
    return folder


def wheel(repository, folder):
    run(program("uv"), "build", "--python", sys.executable, "--out-dir", folder, cwd=repository)
    return next(folder.glob("*.whl"))


def git_url(repository, folder):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_demo_plays_both_games(source, repository, launcher, connect, tmp_path):
    uv, pins = program("uv"), ROOT / "requirements.lock"
    run(uv, "venv", "--python", sys.executable, "venv", cwd=tmp_path)
    package = source(repository, tmp_path)
    run(uv, "pip", "install", "--python", "venv", "--constraints", pins, package, cwd=tmp_path)

    port = free_port()
    command = [tmp_path / "venv/bin/gamenight", "demo", "--port", port, "--data-dir", "data"]
    demo = launcher.adopt(Server(command, launcher.path("demo.log"), port, cwd=tmp_path))
    api = connect(demo.url)
    for game, first_move, bots in (("Affinity", "compose", True), ("Aficionado", "read", False)):
        session = demo.wait_for_log(rf"play {game} at {demo.url}/tv/(\S+)\n")[1]
        assert demo.status(f"/tv/{session}") == 200
        assert [seat["bot"] for seat in api.get(f"/sessions/{session}")["players"]] == [bots] * 4
        wait_for(lambda: first_move in moves(api, session), f"a move in {game}")  # noqa: B023
    for page in ("/", "/play", "/docs"):
        assert demo.status(page) == 200, page
    assert demo.stop() == 0


def moves(api, session):
    return [event["type"] for event in api.get(f"/sessions/{session}/events")["items"]]
