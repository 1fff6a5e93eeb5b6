"""An API with no worker: each test brings its own."""

import pytest


@pytest.fixture
def api(launcher, connect):
    return connect(launcher.role("api").url)
