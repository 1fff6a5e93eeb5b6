from contextlib import closing

import pytest

from gamenight_dashboard.app import create_app
from tests.harness.api import Api
from tests.harness.casts import ORDINARY
from tests.harness.moments import TOURS
from tests.harness.tv import followed


@pytest.fixture(scope="session")
def replies(stack):
    """The API's views at each moment of each tour, and its recap at a tour's end."""
    found = {}
    with closing(Api(stack.url)) as api:
        for name, tour in TOURS.items():
            for moment in tour(api, ORDINARY, "en"):
                found[f"{name}-{moment.name}"] = api.get(followed(moment.watched))
                found[f"{name}-{moment.name}-watched"] = watched(api, moment.watched)
                if moment.name == "podium":
                    found["podium-recap"] = api.get(f"{moment.watched}/recap")
            found[f"{name}-recap"] = api.get(f"{moment.watched}/recap")
    return found


def watched(api, path):
    return api.get(followed(f"{path.rpartition('/')[0]}/{api.get(path)['watch_id']}"))


@pytest.fixture(scope="session")
def dashboard():
    return create_app()


@pytest.fixture
def drawing(dashboard):
    """Lets components be built, as in a callback."""
    with dashboard.app_context():
        yield
