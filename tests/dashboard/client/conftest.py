import pytest

from tests.dashboard.client.tabs import Tab


@pytest.fixture
def table(api):
    return api.table("affinity", start=False)


@pytest.fixture
def device(pages, stack):
    """One browser, whose tabs share its connections."""
    small = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"}
    return pages.open(f"{stack.url}/healthz", **small).context


@pytest.fixture(params=["tv", "console", "phone"])
def kind(request):
    return request.param


@pytest.fixture
def open_tab(device, stack, kind):
    """`open_tab(table)` is a new tab of this kind, as the table's host."""
    return lambda table: Tab(device.new_page(), kind).go_to(stack.url, table)
