"""The guards that other tests rely on can fail."""

import sys

import pytest

from tests.harness.browser import Pages, assert_accessible, on_lan
from tests.harness.network import free_port
from tests.harness.processes import Server
from tests.harness.programs import ROOT


def test_only_loopback_may_be_connected_to():
    # Only the event is raised: there is no socket.
    sys.audit("socket.connect", None, ("127.0.0.1", 80))
    with pytest.raises(RuntimeError, match="only to loopback"):
        sys.audit("socket.connect", None, ("example.invalid", 80))


@pytest.mark.parametrize(("ci", "summary"), [("", "2 skipped"), ("true", "1 failed, 1 error")])
def test_a_skip_is_a_failure_in_ci(launcher, tmp_path, ci, summary):
    (tmp_path / "test_one.py").write_text("import pytest\ndef test(): pytest.skip()")
    (tmp_path / "test_all.py").write_text("import pytest\npytest.importorskip('not_installed')")
    flags = ("-p", "tests.conftest", "--continue-on-collection-errors")
    env = {"CI": ci, "PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    run = launcher.run(sys.executable, "-m", "pytest", *flags, env=env, cwd=tmp_path)
    run.wait()
    assert summary in run.log


def test_a_faulty_page_is_noticed(launcher, browser, tmp_path):
    port = free_port()
    command = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", port]
    site = launcher.adopt(Server(command, launcher.path("log"), port, cwd=tmp_path)).ready("/")
    (tmp_path / "index.html").write_text(
        f"<img src='{site.url}/'><script>console.error('logged'); throw Error('thrown')</script>"
    )
    pages = Pages(browser)
    page = pages.open(on_lan(site.url))
    assert page.evaluate("isSecureContext") is False
    with pytest.raises(AssertionError, match="image-alt"):
        assert_accessible(page)
    pages.close()
    for fault in ("console: logged", "uncaught: thrown", f"left our origin: {site.url}"):
        assert fault in "\n".join(pages.faults)
