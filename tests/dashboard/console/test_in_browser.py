"""The console in Chromium: what only a browser can show."""

import json

from playwright.sync_api import expect

from tests.harness.browser import CUT_OFF, assert_accessible, on_lan
from tests.harness.console import LAPTOP, SMALL_PHONE, Organizer

HOSTILE = ["<img src=x onerror=a()>", "**Bo** [x](y) {name}", "=SUM(1+1)", "🎉 שלום"]


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_lobby_is_run_from_a_phone_on_a_lan(pages, stack):
    organizer = Organizer.open(pages, on_lan(stack.url), SMALL_PHONE)
    page = organizer.page
    expect(organizer.title).to_have_text("What are we playing?")
    assert_accessible(page)
    organizer.click("Play Aficionado").add(*HOSTILE, "W" * 24)
    expect(organizer.seats).to_have_text([*HOSTILE, "W" * 24])
    expect(organizer.names).to_have_value("")
    organizer.click("Change the rules")
    organizer.dialog.get_by_label("Points to win").fill("99")
    organizer.click("Save")
    expect(organizer.dialog.get_by_role("alert")).to_contain_text("from 1 to 30")
    assert_accessible(page)
    organizer.dialog.get_by_label("Points to win").fill("3")
    organizer.dialog.get_by_text("Play in teams").click()
    organizer.click("Save", f"Owls: {HOSTILE[0]}", "FR, Français")
    expect(page.locator("#side")).to_contain_text("Premier à 3")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    assert_fits(page)
    assert_accessible(page)
    organizer.click(HOSTILE[1], "Lancer la partie")
    expect(page.locator("#said")).to_have_text(f"{HOSTILE[1]} choisit une énigme")
    assert_fits(page)


def test_nothing_typed_is_lost_to_an_update_a_refusal_or_a_reload(pages, stack, api):
    pages.allow("status of 409")
    table = api.table("aficionado", ["Ana", "Ben"], start=False)
    organizer = Organizer.hosting(pages, stack.url, table)
    page = organizer.page
    organizer.click("Change the rules")
    target = organizer.dialog.get_by_label("Points to win")
    target.fill("12")
    table.join("Cy")
    expect(organizer.seats).to_have_count(3)
    expect(target).to_have_value("12")
    page.keyboard.press("Escape")
    organizer.names.fill("Di, ana, E")
    table.control("start")
    expect(organizer.stage).to_contain_text("is choosing")
    page.keyboard.type("d")
    page.reload()
    expect(organizer.names).to_have_value("Di, ana, Ed")
    assert table.host_token not in page.url
    organizer.names.press("Enter")
    expect(page.locator("#notice")).to_contain_text("ana is already here")
    expect(organizer.names).to_have_value("ana, Ed")
    organizer.add("Ed")
    page.reload()
    expect(organizer.seats).to_have_count(5)
    expect(organizer.names).to_have_value("")
    organizer.click("Gamenight")
    expect(organizer.title).to_have_text("What are we playing?")
    expect(page).to_have_url(f"{stack.url}/")
    page.go_back()
    expect(organizer.seats).to_have_count(5)


def test_a_private_link_pasted_into_an_open_console_leaves_no_token_in_history(pages, stack, api):
    table, organizer = api.table("aficionado"), Organizer.open(pages, stack.url)
    expect(organizer.title).to_have_text("What are we playing?")
    organizer.page.goto(f"{stack.url}/#game={table.id}&token={table.host_token}")
    expect(organizer.seats).to_have_count(3)
    visited = organizer.page.evaluate("navigation.entries().map(entry => entry.url)")
    assert table.host_token not in " ".join(visited)


def test_a_double_click_or_a_lost_reply_acts_once_and_an_outage_is_said(pages, stack, api):
    pages.allow(CUT_OFF)
    table = api.table("aficionado")
    organizer = Organizer.hosting(pages, stack.url, table)
    page = organizer.page
    page.route("**/controls", lambda route: (route.fetch(), route.abort()), times=1)
    with page.expect_response("**/controls"):
        organizer.click("Add 30 s")
    organizer.button("Pause").dblclick(delay=150)
    expect(organizer.button("Resume")).to_be_visible()
    page.route("**/_dash-update-component*", lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed", lambda request: "_dash-update" in request.url):
        table.join("Early")
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    table.join("Late")
    page.context.set_offline(False)
    expect(organizer.seats.last).to_have_text("Late")
    expect(page.locator("#offline")).to_be_hidden()
    assert [event["type"] for event in table.events()][-6:-1] == [
        "start",
        "turn_opened",
        "extend",
        "pause",
        "join",
    ]


def test_a_game_is_hosted_by_keyboard_alone(pages, stack):
    organizer = Organizer.open(pages, stack.url)
    page = organizer.page

    def reach(target):
        expect(target).to_be_visible()
        for _ in range(60):
            if target.evaluate("element => element === document.activeElement"):
                return page.keyboard
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    reach(organizer.button("Play Affinity")).press("Enter")
    reach(organizer.button("Change the rules")).press("Enter")
    reach(organizer.dialog.get_by_role("checkbox", name="There is a couple")).press("Space")
    reach(organizer.button("Save")).press("Enter")
    expect(organizer.button("Change the rules")).to_be_focused()
    expect(page.locator("#side")).to_contain_text("Expert +1")
    reach(organizer.names).type("Ana, Ben, Cy\n")
    reach(organizer.button("Start the game")).press("Enter")
    expect(organizer.title).to_be_focused()
    reach(organizer.button("Pause")).press("Enter")
    expect(organizer.button("Resume")).to_be_focused()
    assert_accessible(page)
    reach(organizer.button("End the game")).press("Enter")
    reach(organizer.button("Yes, end it")).press("Enter")
    expect(organizer.stage).to_contain_text("The game was ended")


def test_a_deck_is_refused_by_row_then_uploaded_and_shown_as_typed(pages, stack):
    pages.allow("status of 422")
    organizer = Organizer.open(pages, stack.url, SMALL_PHONE).click("Manage decks")
    page = organizer.page

    def upload(solutions):
        riddles = [
            {"part1": f"a{n}", "part2": "b", "part3": "c", "solution": solution}
            for n, solution in enumerate(solutions)
        ]
        with page.expect_file_chooser() as chooser:
            organizer.click("Upload an Aficionado deck")
        content = json.dumps(riddles).encode()
        chooser.value.set_files({"name": "<b>.json", "mimeType": "text/plain", "buffer": content})

    upload([*HOSTILE, ""])
    expect(page.locator(".refused tbody tr")).to_contain_text(["solution"])
    assert_fits(page)
    assert_accessible(page)
    upload(HOSTILE)
    expect(organizer.title).to_have_text("<b>")
    assert_accessible(page)
    page.set_viewport_size(LAPTOP["viewport"])
    page.get_by_role("link", name="Edit the deck").click()
    expect(page.locator("[role=gridcell][col-id=solution]")).to_have_text(HOSTILE)


def test_no_field_scrolls_over_the_button_that_saves_the_rules(pages, stack):
    organizer = Organizer.open(pages, stack.url, SMALL_PHONE)
    organizer.click("Play Aficionado", "Change the rules")
    covered = organizer.button("Save").evaluate(
        """save => {
          const dialog = save.closest("dialog"), covered = [];
          for (let top = 0; top < dialog.scrollHeight; top += 20) {
            dialog.scrollTop = top;
            const { x, y, width, height } = save.getBoundingClientRect();
            const tapped = document.elementFromPoint(x + width / 2, y + height / 2);
            if (tapped !== save) covered.push(top);
          }
          return covered;
        }"""
    )
    assert covered == []


def test_back_closes_a_dialog_and_no_closed_dialog_costs_a_back(pages, stack):
    organizer = Organizer.open(pages, stack.url).click("Play Aficionado").add("Ana")
    page, name = organizer.page, organizer.dialog.get_by_label("Name", exact=True)
    organizer.click("Edit Ana")
    name.fill("Half-typed")
    page.go_back()
    expect(organizer.dialog).to_be_hidden()
    organizer.click("Edit Ana")
    expect(name).to_have_value("Ana")
    organizer.click("Remove", "Cancel")
    expect(organizer.dialog).to_be_hidden()
    page.go_back()
    expect(organizer.title).to_have_text("What are we playing?")
    page.go_forward()
    organizer.click("Change the rules", "Close", "Gamenight")
    expect(organizer.title).to_have_text("What are we playing?")
    page.go_back()
    expect(organizer.title).to_have_text("Aficionado")
    page.go_back()
    expect(organizer.title).to_have_text("What are we playing?")


def test_names_that_found_the_table_full_wait_in_the_field(pages, stack, api):
    pages.allow("status of 409")
    organizer = Organizer.hosting(pages, stack.url, api.table("affinity", 7, start=False))
    organizer.names.fill("Eighth, Ninth, Tenth")
    organizer.click("Add")
    expect(organizer.button("Add")).to_be_disabled()
    expect(organizer.names).to_have_value("Ninth, Tenth")
    organizer.click("Aficionado", "Add")
    expect(organizer.seats).to_have_count(10)


def test_stored_text_that_is_cut_short_is_not_written_over(pages, stack):
    page = pages.open(f"{stack.url}/healthz")
    page.evaluate("localStorage.setItem('gamenight-console', '{\"token\": \"precious')")
    page.goto(stack.url)
    expect(Organizer(page).click("Play Affinity").names).to_be_visible()
    assert "precious" in page.evaluate("JSON.stringify(localStorage)")


def test_a_tap_that_cannot_get_through_holds_up_no_other(pages, stack, api):
    pages.allow("ERR_FAILED")
    table = api.table("affinity", options={"compose_seconds": 600})
    organizer = Organizer.hosting(pages, stack.url, table)
    page = organizer.page
    page.route("**/controls", lambda route: route.abort())
    organizer.click("Pause").add("Late")
    expect(page.locator("#offline")).to_be_visible()
    page.unroute("**/controls")
    expect(organizer.button("Resume")).to_be_visible()
    expect(page.locator("#offline")).to_be_hidden()
    assert [event["type"] for event in table.events()][-2:] == ["join", "pause"]
