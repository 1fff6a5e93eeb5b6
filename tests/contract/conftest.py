from contextlib import closing

import pytest

from tests.contract.keys import CREATE_KEY, OPERATOR_KEY, ORIGIN
from tests.harness.api import Api
from tests.harness.processes import installation_in
from tests.harness.receiver import LOOPBACK


@pytest.fixture(scope="session")
def keyed(shared_launcher, redis_url):
    """A client of an API that has both keys, a path and a browser origin, and no worker."""
    env = installation_in(redis_url) | {
        "GAMENIGHT_OPERATOR_KEY": OPERATOR_KEY,
        "GAMENIGHT_CREATE_KEY": CREATE_KEY,
        "GAMENIGHT_CORS_ORIGINS": ORIGIN,
        "GAMENIGHT_PUBLIC_URL": "https://example.org/games",
        **LOOPBACK,
    }
    with closing(Api(shared_launcher.role("api", env=env).url + "/games")) as api:
        yield api
