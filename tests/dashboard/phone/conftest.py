import pytest

from tests.dashboard.phone.nights import qr_code
from tests.harness.night import HostedNight
from tests.harness.phone import Phone


@pytest.fixture
def scan(pages, stack):
    """`scan(table)` is a new phone at the join form; `scan(table, token)` takes that seat."""

    def open_phone(table, token=None, *, kind=Phone, root=stack.url, **options):
        address = f"{root}/play/{table.view()['code']}"
        return kind.open(pages, f"{address}#token={token}" if token else address, **options)

    return open_phone


@pytest.fixture
def night(api):
    return HostedNight(api)


@pytest.fixture
def come(pages, stack):
    """`come(night)` is a new phone that has scanned the night's QR code."""
    return lambda night, **options: Phone.open(pages, qr_code(stack, night), **options)
