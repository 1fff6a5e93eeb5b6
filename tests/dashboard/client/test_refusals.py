"""A full server, a spent allowance and a session at its limit, as each page tells of them."""

import json

import pytest
from playwright.sync_api import expect

from gamenight.sessions.table import MOST_TURNS
from tests.dashboard.client.tabs import STREAM, Tab, refusing
from tests.harness.console import Organizer
from tests.harness.night import HostedNight
from tests.harness.phone import Phone

FULL = "This server is nearly full. Games under way go on."
SPENT = "This network has used up its share of the server for today."
LASTING = pytest.mark.parametrize(
    ("code", "said"), [("storage_full", FULL), ("rate_limited", SPENT)], ids=["full", "spent"]
)


@pytest.fixture(autouse=True)
def refusals_allowed(pages):
    pages.allow("status of (413|429|503)|Callback error")


@LASTING
def test_a_refused_creation_is_told_at_the_first_reply(device, stack, code, said):
    device.route("**/api/v1/sessions", refusing(code), times=2)
    organizer = Organizer(device.new_page())
    organizer.page.goto(stack.url)
    expect(organizer.click("Play Affinity").page.locator("#notice")).to_contain_text(said)
    expect(organizer.page.locator("#offline")).to_be_hidden()

    phone = Phone(device.new_page())
    phone.page.goto(f"{stack.url}/play/#try=affinity")
    expect(phone.alerts).to_contain_text(said)
    phone.tap("retry")
    phone.wait_for("compose")


def test_a_page_that_is_refused_a_stream_keeps_up_without_one(open_tab, device, table):
    device.route(STREAM, refusing("rate_limited"))
    tab = open_tab(table).shows("Ana")
    table.join("Zoé")
    expect(tab.shows("Zoé").offline).to_be_hidden()


@pytest.mark.parametrize("kind", ["console"])
def test_a_refused_recap_says_why_and_can_be_asked_for_again(open_tab, device, api):
    table = api.table("affinity")
    table.control("end")
    device.route("**/recap", refusing("rate_limited"), times=1)
    page = open_tab(table).shows(SPENT).page
    Organizer(page).click("Try again")
    expect(page.locator(".recap")).to_be_visible()


def test_a_rate_limit_does_not_spend_a_guest_s_link(device, api, stack):
    night = HostedNight(api)
    token = night.tokens[night.arrive("Zoé")]
    device.route("**/guests/me", refusing("rate_limited"), times=1)
    phone = Phone(device.new_page())
    phone.page.goto(f"{stack.url}/play/{night.code}#token={token}")
    expect(phone.alerts).to_contain_text(SPENT)
    phone.page.goto(f"{stack.url}/play/{night.code}")
    expect(phone.page.locator("header")).to_contain_text("Zoé")


def test_a_console_outlasts_a_paste_and_a_reply_that_no_callback_can_carry(device, api, stack):
    night = HostedNight(api)
    organizer = Organizer(device.new_page())
    page = organizer.page
    page.goto(f"{stack.url}/#night={night.id}&token={night.token}")
    organizer.pasted.fill("x" * 30_000)
    expect(organizer.click("Add to the list").page.locator("#notice")).to_contain_text("too long")
    organizer.list_guests("Ana")

    def padded(name):
        def answer(route):
            route.fulfill(body=json.dumps(route.fetch().json() | {name: [0] * 6000}))

        return answer

    page.route("**/recap", padded("standings"))
    page.goto(f"{stack.url}/?night={night.id}&recap={night.id}")
    expect(page.locator("#lookup")).to_contain_text("too long")
    # Its games' turns are left in the browser.
    page.route("**/recap", padded("turns"))
    expect(organizer.click("Try again").page.locator(".recap")).to_be_visible()


def test_a_game_at_its_limit_leads_to_its_end_and_a_rematch(device, api, stack):
    table = api.table("aficionado-box", options={"target": None})
    for _ in range(MOST_TURNS):
        api.post(f"{table.path}/moves", {"type": "give_up"}, table.host_token)
    tabs = [Tab(device.new_page(), kind) for kind in ("tv", "console", "phone")]
    for tab in tabs:
        tab.go_to(stack.url, table).shows("This game has reached its size limit.")
    tv, organizer, phone = tabs[0], Organizer(tabs[1].page), Phone(tabs[2].page)
    expect(organizer.button("End the game", organizer.stage)).to_be_visible()
    phone.tap("open-end")
    phone.tap("end")
    organizer.click("Play again")
    phone.wait_for("lobby")
    expect(tv.page.locator(".arrivals")).to_be_visible()
