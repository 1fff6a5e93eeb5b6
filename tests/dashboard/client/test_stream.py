"""The stream reader, on each of the three pages."""

import re

import pytest
from playwright.sync_api import expect

from tests.dashboard.client.tabs import SET_HIDDEN, STREAM, from_proxy

GONE = {
    "tv": "This game isn’t here",
    "console": "This game is gone",
    "phone": "That game isn’t here",
}
# Dash fetches too, whenever it has a paint left to do.
NOTE_API_CALLS = """() => {
  const send = window.fetch;
  window.asked = [];
  window.fetch = (url, options) => {
    if (String(url).includes("/api/v1/")) asked.push(String(url));
    return send(url, options);
  };
}"""


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_proxy_s_refusal_for_a_moment_is_survived(open_tab, device, table, pages, status):
    pages.allow(f"status of {status}")
    device.route(STREAM, from_proxy(status))
    tab = open_tab(table)
    expect(tab.offline).to_be_visible()
    device.unroute(STREAM)
    tab.shows("Ana")
    expect(tab.offline).to_be_hidden()


def test_a_route_that_an_older_replica_lacks_is_tried_again(open_tab, device, table, pages, stack):
    pages.allow("status of 404")
    # Fetched once: `unroute` would take its request away from a handler that is still waiting.
    lacking = device.request.get(f"{stack.url}/api/v1/no-such-route")
    device.route(STREAM, lambda route: route.fulfill(response=lacking))
    tab = open_tab(table)
    expect(tab.offline).to_be_visible()
    device.unroute(STREAM)
    tab.shows("Ana")


def test_our_own_404_is_final(open_tab, table, api, pages):
    pages.allow("status of 404")
    tab = open_tab(table).shows("Ana")
    api.send("DELETE", table.path, None, table.host_token)
    tab.shows(GONE[tab.kind]).holds_streams(0)
    tab.page.evaluate(NOTE_API_CALLS)
    assert tab.hide().show().page.evaluate("asked") == []
    tab.shows(GONE[tab.kind])


def test_a_hidden_tab_holds_no_stream_and_catches_up_when_shown(open_tab, table):
    tab = open_tab(table).shows("Ana")
    tab.holds_streams(1)
    tab.hide().holds_streams(0)
    expect(tab.page.locator("html")).not_to_have_attribute("data-link", "live")
    table.join("Latecomer")
    tab.show().shows("Latecomer")
    table.join("Straggler")
    tab.shows("Straggler").holds_streams(1)


def test_a_tab_that_opens_hidden_follows_once_shown(open_tab, device, table):
    device.add_init_script(f"({SET_HIDDEN})(true)")
    tab = open_tab(table)
    first_paint = tab.page.locator("h1").or_(tab.page.get_by_text("Loading…"))
    expect(first_paint.first).to_be_visible()
    tab.page.wait_for_load_state("networkidle")
    assert not tab.streams
    tab.show().shows("Ana")


@pytest.mark.parametrize("kind", ["tv", "console"])
def test_dash_waits_for_a_client_that_is_slow_to_load(open_tab, device, table):
    held = []
    device.route(re.compile(r"/client/(request|stream)\.js"), lambda route: held.append(route))
    tab = open_tab(table)
    tab.wait_until(lambda: len(held) == 2, "the client's modules to be asked for")
    expect(tab.page.locator("main")).to_be_attached()
    for route in held:
        route.continue_()
    tab.shows("Ana")


@pytest.mark.parametrize("kind", ["tv", "console"])
def test_eight_tabs_follow_their_games_side_by_side_and_one_at_a_time(open_tab, api, pages):
    pages.allow("status of 404")
    tables = [api.table("affinity", start=False) for _ in range(8)]
    tabs = [open_tab(table).shows("Ana") for table in tables]
    for table, tab in zip(tables, tabs, strict=True):
        table.join("Latecomer")
        tab.shows("Latecomer")
    assert [len(tab.streams) for tab in tabs] == [1, 1, 1, 1, 0, 0, 0, 0]

    tabs[0].hide()
    tabs[4].holds_streams(1)

    for tab in tabs:
        tab.hide().holds_streams(0)
    for table, tab in zip(tables, tabs, strict=True):
        table.join("Straggler")
        tab.show().shows("Straggler").hide()

    for tab in tabs:
        tab.show()
    api.send("DELETE", table.path, None, table.host_token)
    tab.shows(GONE[tab.kind])


@pytest.mark.parametrize("kind", ["tv"])
def test_a_tv_that_cannot_be_painted_does_not_pass_for_live(open_tab, device, table, pages):
    pages.allow("status of 502|Callback")
    tab = open_tab(table).shows("Ana")
    device.route("**/_dash-update-component*", from_proxy(502))
    table.join("Latecomer")
    expect(tab.offline).to_be_visible()
    device.unroute("**/_dash-update-component*")
    expect(tab.shows("Latecomer").offline).to_be_hidden()
