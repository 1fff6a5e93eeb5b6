"""The fixtures and rules that every test shares."""

import gc
import os
import sys
from contextlib import ExitStack, closing

import pytest
from redis import Redis

pytest.register_assert_rewrite("tests.harness")

from gamenight.settings import Settings  # noqa: E402
from tests.harness.network import allow_only_loopback  # noqa: E402
from tests.harness.processes import Launcher, installation_in  # noqa: E402
from tests.harness.redis_servers import start_redis  # noqa: E402
from tests.harness.waiting import PATIENCE  # noqa: E402

# The folders whose tests spend the most time waiting.
LONG = ("deploy", "evenings", "faults")

sys.addaudithook(allow_only_loopback)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Two to a core, since many tests wait for a timer."""
    return min(2 * (os.cpu_count() or 1), 4)


def pytest_collection_modifyitems(items):
    """Spreads the long files evenly among the others, so that no core waits while they do."""
    files = dict.fromkeys(item.path for item in items)
    long = [file for file in files if file.parent.name in LONG]
    others = [file for file in files if file not in long]
    places = {file: n / len(kind) for kind in (long, others) for n, file in enumerate(kind)}
    items.sort(key=lambda item: (places[item.path], item.path))


def pytest_collection_finish():
    """What is imported stays, so no collection of garbage needs to walk it."""
    gc.freeze()
    gc.set_threshold(20_000)


def _fail_if_skipped_in_ci(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped in CI: {report.longrepr}"
        vars(report).pop("wasxfail", None)
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _fail_if_skipped_in_ci((yield))


@pytest.fixture(scope="session")
def shared_launcher(tmp_path_factory):
    """Starts processes that last for the whole run."""
    with closing(Launcher(tmp_path_factory.mktemp("shared"))) as launcher:
        yield launcher


@pytest.fixture(scope="session")
def redis_url(shared_launcher):
    """A Redis that many tests share, each under its own key prefix."""
    return start_redis(shared_launcher).url


@pytest.fixture
def redis(redis_url):
    with Redis.from_url(redis_url) as client:
        yield client


@pytest.fixture
def environment(redis_url):
    """The variables of an installation that is this test's alone."""
    return installation_in(redis_url)


@pytest.fixture
def settings(environment):
    return Settings.from_environment(environment)


@pytest.fixture
def launcher(tmp_path_factory, environment):
    """Starts processes for one test. Roles share the installation of `settings`."""
    with closing(Launcher(tmp_path_factory.mktemp("processes"), environment)) as launcher:
        yield launcher


@pytest.fixture(scope="session")
def stack(shared_launcher):
    """A whole `gamenight serve`, which many tests share."""
    env = {"GAMENIGHT_RATE_LIMITS": "off"}
    return shared_launcher.role("serve", "--data-dir", shared_launcher.path("data"), env=env)


@pytest.fixture
def connect():
    """Makes clients of running APIs: `connect(url, ..., patience=0)`."""
    from tests.harness.api import Api

    clients = []

    def make(*addresses, **options):
        clients.append(Api(*addresses, **options))
        return clients[-1]

    yield make
    for client in clients:
        client.close()


@pytest.fixture
def api(stack, connect):
    """A client of the shared stack."""
    return connect(stack.url)


@pytest.fixture
def receiver():
    """Makes receivers of webhooks."""
    from tests.harness.receiver import Receiver

    with ExitStack() as made:
        yield lambda *address, **tls: made.enter_context(closing(Receiver(*address, **tls)))


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    from tests.harness.browser import launch

    expect.set_options(timeout=PATIENCE * 500)
    with sync_playwright() as playwright, closing(launch(playwright)) as chromium:
        yield chromium


@pytest.fixture
def pages(browser):
    """Opens pages. A console error, or a request to another origin, fails the test."""
    from tests.harness.browser import Pages

    with closing(Pages(browser)) as opened:
        yield opened
        faults = opened.faults
    assert not faults, "\n".join(faults)
