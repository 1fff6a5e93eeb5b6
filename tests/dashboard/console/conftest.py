import logging

import pytest

from gamenight_dashboard.app import create_app
from tests.dashboard.console.party import Party
from tests.dashboard.console.tab import Tab


@pytest.fixture(scope="session")
def dashboard_app():
    return create_app()


@pytest.fixture
def open_tab(dashboard_app, api, stack, caplog):
    """Opens the console without a browser. An event that crashes its handler fails the test."""
    with dashboard_app.test_request_context():
        yield lambda *address, **options: Tab(api, stack.url, *address, **options)
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]


@pytest.fixture
def tab(open_tab):
    return open_tab()


@pytest.fixture
def hosting(open_tab):
    """Opens the console on a table that the API has set up."""
    return lambda table, **options: open_tab(
        "", f"game={table.id}&token={table.host_token}", **options
    )


@pytest.fixture
def party(tab):
    return Party(tab)
