"""A night's page in Chromium: what only a browser can show."""

import re

from playwright.sync_api import expect

from tests.dashboard.console.test_in_browser import HOSTILE, assert_fits
from tests.harness.browser import assert_accessible
from tests.harness.console import SMALL_PHONE, Organizer


def night_of(organizer):
    return f"/nights/{organizer.page.url.partition('night=')[2]}"


def test_three_clicks_lead_from_the_end_of_a_round_to_another_game_s_first_card(pages, stack, api):
    organizer = Organizer.open(pages, stack.url, SMALL_PHONE).start_night("Friday")
    page, night = organizer.page, night_of(organizer)
    names = [*HOSTILE, "W" * 24, *(f"Guest{number}" for number in range(9))]
    tokens = [api.post(f"{night}/guests", {"name": name})["token"] for name in names]
    organizer.expect_guests(14).plan_round("Aficionado", 4, typed={"Minutes": "20"})
    expect(organizer.seat_round(1).title).to_be_in_viewport()
    organizer.start_round().click("14 guests")
    expect(organizer.pasted).to_be_in_viewport()
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"\d+:\d\d"))
    time_up = page.get_by_text("Time’s up!")
    expect(time_up).to_be_hidden()
    page.get_by_role("timer").evaluate("timer => (timer.dataset.deadline = '2000-01-01')")
    expect(time_up).to_be_visible()
    expect(page.get_by_role("timer")).to_be_hidden()
    assert_fits(page)
    assert_accessible(page)
    organizer.end_round()
    assert sorted(label for _, label, *_ in organizer.ranking()) == sorted(names)

    organizer.clicks = 0
    organizer.plan_round("Affinity").seat_round(2).start_round()
    table = api.get(f"{night}/overview")["guests"][0]["table"]
    assert api.send("GET", f"/sessions/{table}", token=tokens[0])["you"]["hand"]["beginning"]
    assert organizer.clicks == 3


def test_pasted_names_leave_the_field_as_they_get_in_and_nothing_typed_is_lost(pages, stack, api):
    organizer = Organizer.open(pages, stack.url).start_night("Friday")
    page, night = organizer.page, night_of(organizer)
    organizer.pasted.focus()
    page.keyboard.type("An")
    for number in range(13):
        api.post(f"{night}/guests", {"name": f"Early{number}"})
    expect(organizer.field("Find a guest")).to_be_visible()
    page.keyboard.type("a, early3\n")
    page.keyboard.insert_text("\n".join(f"Guest{number}" for number in range(20)))
    organizer.click("Add to the list").expect_guests(34)
    expect(page.locator("#notice")).to_contain_text("Already on the list: early3.")
    expect(organizer.pasted).to_have_value("early3")
    page.reload()
    expect(organizer.pasted).to_have_value("early3")
    organizer.merge_guests("Early12", "Early3", phone_of="Early3").expect_guests(33)
    assert_accessible(page)
