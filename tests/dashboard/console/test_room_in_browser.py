"""The room, the narrator's form and the links in Chromium: what only a browser can show."""

from playwright.sync_api import expect

from tests.dashboard.console.test_in_browser import assert_fits
from tests.harness.browser import assert_accessible, on_lan
from tests.harness.console import SMALL_PHONE, Organizer


def test_a_link_is_copied_on_a_lan_where_there_is_no_clipboard_api(pages, stack, api):
    table, url = api.table("affinity", start=False), on_lan(stack.url)
    organizer = Organizer.hosting(pages, url, table, device=SMALL_PHONE)
    page = organizer.click("Invite", "Copy the link for watchers").page
    assert page.evaluate("navigator.clipboard") is None
    expect(organizer.dialog.get_by_role("status")).to_have_text(["", "Copied.", ""])
    assert_fits(page)
    assert_accessible(page)
    link = organizer.click("Close").invite_link("watchers")
    organizer.names.press("ControlOrMeta+v")
    expect(organizer.names).to_have_value(link)


def test_the_room_changes_under_a_form_and_a_held_button_and_disturbs_neither(pages, stack, api):
    table = api.table("aficionado", ["Ana", "Ben", "Cy"], start=False)
    organizer = Organizer.hosting(pages, stack.url, table)
    page, dialog = organizer.click("Change the rules").page, organizer.dialog
    pace, reading = dialog.get_by_label("Between the narrator"), dialog.get_by_label("each step")
    expect(reading).to_be_visible()
    expect(pace).to_be_hidden()
    dialog.get_by_text("Narrator: the game reads").click()
    expect(reading).to_be_hidden()
    pace.fill("6")
    table.stream("p1")
    table.join_audience()
    expect(page.locator("#head")).to_contain_text("1 in the audience")
    page.keyboard.type("0\n")
    expect(dialog).to_be_hidden()
    assert table.view()["options"]["part_seconds"] == 60

    table.control("start")
    table.wait_for(lambda view: view["board"]["parts"])
    table.control("skip")
    expect(page.locator(".awaited .away")).to_have_count(2)
    assert_accessible(page)
    organizer.names.fill("D")
    organizer.button("Pause").hover()
    page.mouse.down()
    table.stream("p2")
    organizer.expect_away("Cy")
    page.mouse.up()
    expect(organizer.button("Resume")).to_be_visible()
    expect(organizer.names).to_have_value("D")


def test_a_night_keeps_asking_for_held_tables_and_only_news_reaches_python(pages, stack, api):
    organizer = Organizer.open(pages, stack.url).start_night("Friday")
    page, told = organizer.page, []
    night = f"/nights/{page.url.partition('night=')[2]}"
    tokens = [api.post(f"{night}/guests", {"name": name})["token"] for name in ("Al", "Bo", "Cy")]
    organizer.expect_guests(3).seat_round(1).start_round()
    expect(organizer.stage).to_contain_text("no phone connected")
    page.expose_function("tell", told.append)
    page.evaluate(
        """() => {
          const { inbox } = dash_clientside, { post } = inbox;
          inbox.post = (event) => (tell(event.reply.body.items), post(event));
        }"""
    )
    page.wait_for_event("requestfinished", lambda request: request.url.endswith("/held"))
    table = api.get(f"{night}/overview")["tables"][0]["id"]
    for token in tokens:
        api.stream(f"/sessions/{table}", token)
    expect(organizer.stage).not_to_contain_text("Needs you")
    assert told[-1] == []
    assert all(len(held["names"]) < 3 for items in told for held in items)
