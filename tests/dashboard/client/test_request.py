"""The request module, on each page that asks the API for something."""

import pytest
from playwright.sync_api import expect

from tests.dashboard.client.tabs import from_proxy
from tests.harness.console import Organizer
from tests.harness.phone import Phone


def add_time(tab):
    if tab.kind == "phone":
        Phone(tab.page).menu("extend")
    else:
        Organizer(tab.page).click("Add 30 s")


@pytest.mark.parametrize("kind", ["console", "phone"])
def test_a_retried_write_acts_once(open_tab, api, pages):
    pages.allow("status of (404|421|429|500|502)|ERR_FAILED")
    table = api.table("affinity", options={"compose_seconds": 600})
    tab = open_tab(table)
    mishaps = [*map(from_proxy, (502, 404, 429, 500, 421)), lambda route: route.abort()]
    answered = []

    def lose_the_first_replies(route):
        reply = route.fetch()
        if mishaps:
            mishaps.pop(0)(route)
        else:
            route.fulfill(response=reply)
            answered.append(reply.status)

    tab.page.route("**/controls", lose_the_first_replies)
    add_time(tab)
    tab.wait_until(lambda: answered, "a reply to get through")
    assert answered == [200]
    assert [event["type"] for event in table.events()].count("extend") == 1


@pytest.mark.parametrize("kind", ["phone"])
def test_the_phone_s_code_outlasts_a_proxy_s_404(open_tab, device, table, pages):
    pages.allow("status of 404")
    device.route("**/codes/*", from_proxy(404), times=2)
    open_tab(table).shows("Ana")


def test_a_console_that_follows_no_game_says_when_a_request_is_kept_waiting(pages, stack):
    pages.allow("status of 404")
    organizer = Organizer.open(pages, stack.url)
    offline = organizer.page.locator("#offline")
    organizer.page.route("**/sessions", from_proxy(404))
    organizer.click("Play Affinity")
    expect(offline).to_be_visible()
    organizer.page.unroute("**/sessions")
    expect(organizer.names).to_be_visible()
    expect(offline).to_be_hidden()


@pytest.mark.parametrize("kind", ["console"])
def test_a_console_whose_stream_is_live_says_so_too(open_tab, api, pages):
    pages.allow("status of 502")
    table = api.table("affinity", options={"compose_seconds": 600})
    tab = open_tab(table).shows("Ana")
    tab.page.route("**/controls", from_proxy(502))
    add_time(tab)
    expect(tab.offline).to_be_visible()
    table.join("Zoé")
    expect(tab.shows("Zoé").offline).to_be_visible()
    tab.page.unroute("**/controls")
    expect(tab.offline).to_be_hidden()
    assert [event["type"] for event in table.events()].count("extend") == 1
