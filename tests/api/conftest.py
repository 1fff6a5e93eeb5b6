"""Two API processes on one Redis, with no worker: nothing moves unless a test moves it."""

import pytest

from gamenight.settings import Settings
from tests.harness.night import HostedNight
from tests.harness.processes import installation_in
from tests.harness.receiver import LOOPBACK


@pytest.fixture(scope="session")
def pair_environment(redis_url):
    return installation_in(redis_url, "pair") | LOOPBACK


@pytest.fixture(scope="session")
def pair_settings(pair_environment):
    return Settings.from_environment(pair_environment)


@pytest.fixture(scope="session")
def pair_urls(shared_launcher, pair_environment):
    servers = [shared_launcher.role("api", env=pair_environment, wait=False) for _ in range(2)]
    return [server.ready().url for server in servers]


@pytest.fixture
def pair(pair_urls, connect):
    """A client that sends each request to either process."""
    return connect(*pair_urls)


@pytest.fixture
def night(pair):
    return HostedNight(pair)
