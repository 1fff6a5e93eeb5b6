import json
import subprocess
import sys

import pytest

from tests.harness.processes import clean_environment

START = """
import logging, structlog
from gamenight.settings import Settings
from gamenight_cli.logs import configure_logging
configure_logging(Settings.from_environment(), quiet={quiet})
ours, theirs = structlog.get_logger(), logging.getLogger("library")
"""
SECRET = "Zx3k9QbT7mWc2LpVn8RdYa"
HOSTILE_NAME = "Ana\n2027 ERROR \x1b[2J\u202e\ud800"


def logged(code, quiet=False, **settings):
    env = clean_environment() | {f"GAMENIGHT_{k.upper()}": value for k, value in settings.items()}
    command = [sys.executable, "-c", START.format(quiet=quiet) + code]
    return subprocess.run(command, env=env, capture_output=True, text=True, check=True).stderr


def test_our_lines_and_a_library_s_are_json_with_the_request_id():
    log = logged(
        "structlog.contextvars.bind_contextvars(request_id='r1')\n"
        f"ours.info({HOSTILE_NAME!r}, seat=2); theirs.warning('%s', {HOSTILE_NAME!r})"
    )
    lines = [json.loads(line) for line in log.splitlines()]
    assert [(line["level"], line["event"], line["request_id"]) for line in lines] == [
        ("info", HOSTILE_NAME, "r1"),
        ("warning", HOSTILE_NAME, "r1"),
    ]
    assert lines[0]["seat"] == 2


@pytest.mark.parametrize("form", ["json", "text"])
def test_ids_tokens_and_passwords_are_cut_wherever_they_appear(form):
    log = logged(
        f"secret = {SECRET!r}\n"
        "ours.info('join', session_id=secret, keys=[secret])\n"
        "theirs.error('Error handling /sessions/%s/moves at redis://:hunter2@host', secret)\n"
        "def a_function_with_a_long_name(): raise ConnectionRefusedError(secret)\n"
        "try: a_function_with_a_long_name()\n"
        "except OSError: ours.exception('failed'); theirs.exception('failed')\n",
        log_format=form,
    )
    assert log.count(SECRET[:8]) == 5
    assert SECRET[:9] not in log
    assert "hunter2" not in log
    assert log.count("ConnectionRefusedError") == log.count("a_function_with_a_long_name") == 2


def test_a_terminal_sees_only_trouble_and_a_name_stays_on_its_line():
    log = logged(f"ours.info('fine'); theirs.warning('Zoé %s', {HOSTILE_NAME!r})", quiet=True)
    (line,) = log.splitlines()
    assert line.endswith(r" WARNING Zoé Ana\n2027 ERROR \x1b[2J\u202e\ud800")


def test_the_settings_overrule_the_quiet():
    log = logged("ours.debug('fine')", quiet=True, log_level="debug", log_format="json")
    assert json.loads(log)["event"] == "fine"
