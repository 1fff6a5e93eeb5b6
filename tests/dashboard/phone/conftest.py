import pytest

from tests.harness.phone import Phone


@pytest.fixture
def scan(pages, stack):
    """`scan(table)` is a new phone at the join form; `scan(table, token)` takes that seat."""

    def open_phone(table, token=None, *, kind=Phone, root=stack.url, **options):
        address = f"{root}/play/{table.view()['code']}"
        return kind.open(pages, f"{address}#token={token}" if token else address, **options)

    return open_phone
