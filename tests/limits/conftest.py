from contextlib import ExitStack, closing

import pytest

from tests.limits.venue import Venue


@pytest.fixture
def open_venue(launcher):
    """Makes venues: `open_venue(*redis_options, env=...)`."""
    with ExitStack() as opened:
        yield lambda *options, **more: opened.enter_context(
            closing(Venue(launcher, *options, **more))
        )


@pytest.fixture
def venue(open_venue):
    """Use it as `with venue.bystanders(): abuse(venue.caller())`."""
    return open_venue()
