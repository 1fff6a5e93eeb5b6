"""What was typed outlasts a refusal, the network, a reload and another tab."""

import json

import pytest
from playwright.sync_api import expect

from tests.dashboard.client.tabs import refusing
from tests.dashboard.editor.deck_page import Deck, DeckPage, riddles
from tests.harness.browser import CUT_OFF


def test_a_refused_edit_stays_on_its_row_through_a_reload_and_holds_up_no_other(
    pages, editor, deck
):
    pages.allow("status of 422")
    long = "<i>long</i> " * 20 + "end"
    editor.write(2, "solution", long).write(3, "hint", "Think")
    expect(editor.status).to_have_text("1 change not saved")
    assert (deck.column("solution")[1], deck.column("hint")[2]) == ("Answer 2", "Think")
    editor.page.reload()
    expect(editor.cell(2, "solution")).to_have_text(long)
    editor.click("FR, Français")
    expect(editor.row(2)).to_contain_text("a 243 caractères, pour 200 au plus")
    editor.click("EN, English").write(2, "solution", "Short").saved()
    assert deck.column("solution")[1] == "Short"

    editor.write(2, "solution", "").click("Download")
    expect(editor.dialog).to_contain_text("1 change is not saved")
    assert "Short" in editor.download("Download anyway")
    expect(editor.click("Drop my change").saved().cell(2, "solution")).to_have_text("Short")
    expect(editor.write(2, "solution", "").status).to_have_text("1 change not saved")
    editor.page.keyboard.press("ControlOrMeta+z")
    expect(editor.saved().cell(2, "solution")).to_have_text("Short")


def test_a_warning_shows_on_its_row_and_a_refused_removal_is_dropped(pages, editor, deck):
    pages.allow("status of 422")
    editor.write(1, "solution", "CafÃ©").saved()
    expect(editor.row(1)).to_contain_text("Worth a look")
    editor.click("Remove card 5", "Remove card 4", "Remove card 3")
    expect(editor.page.locator(".refusal")).to_contain_text("Answer 3A deck needs at least 3")
    expect(editor.saved().page.locator(".undoing")).to_contain_text("Removed: One 4…")
    editor.click("Put it back").saved()
    assert deck.column("solution")[1:] == ["Answer 2", "Answer 3", "Answer 4"]


def test_what_is_typed_offline_or_left_in_an_open_cell_is_saved_later(pages, editor, deck):
    pages.allow(CUT_OFF)
    page = editor.page
    page.context.set_offline(True)
    editor.write(1, "hint", "Offline")
    expect(editor.status).to_contain_text("kept on this device")
    expect(editor.click("Remove card 5").footer).to_contain_text("Removing: One 5…")
    expect(editor.click("Download").page.locator(".report")).to_contain_text("Offline")
    page.context.set_offline(False)
    expect(page.locator(".report")).to_have_count(0)
    editor.saved().cell(2, "hint").click()
    page.keyboard.type("Half-typed")
    page.reload()
    editor.saved()
    assert deck.column("hint")[:2] == ["Offline", "Half-typed"]


def test_two_tabs_keep_both_sets_of_edits_and_ask_about_a_cell_that_both_changed(
    pages, editor, deck
):
    pages.allow("status of 412")
    other = DeckPage(editor.page.context.new_page())
    other.page.goto(deck.link)
    other.saved()
    editor.write(1, "solution", "First").write(2, "solution", "Alone").saved()
    other.write(1, "solution", "Second").write(1, "hint", "Carried over")
    expect(other.page.locator(".clash")).to_contain_text("yours is “Second”, and theirs is “First”")
    expect(other.status).to_have_text("1 change not saved")
    assert deck.column("solution")[:2] == ["First", "Alone"]
    assert deck.column("hint")[0] == "Carried over"
    other.click("Keep my change", "Remove card 5").saved()
    assert deck.column("solution") == ["Second", "Alone", "Answer 3", "Answer 4"]

    editor.write(5, "hint", "Still wanted")
    expect(editor.page.locator(".clash")).to_contain_text("they removed it")
    editor.click("Keep my change").saved()
    assert deck.column("hint") == ["Carried over", "", "", "", "Still wanted"]


def test_a_deck_deleted_elsewhere_is_downloaded_with_its_changes_and_uploads_again(
    pages, editor, deck, api, stack
):
    pages.allow("status of 404")
    deck.delete()
    editor.write(1, "hint", "Unsaved")
    rescued = editor.download("Download the cards")
    again = Deck(api, stack.url, file=rescued.encode())
    assert again.column("hint") == ["Unsaved", "", "", "", ""]
    editor.page.reload()
    assert editor.download("Download the cards") == rescued

    # As in a new tab, which has only the drafts.
    editor.page.evaluate("sessionStorage.clear()")
    editor.page.reload()
    assert json.loads(editor.download("Download the cards")) == json.loads(rescued)[:1]


@pytest.mark.parametrize(
    ("code", "said"), [("storage_full", "nearly full"), ("rate_limited", "used up its share")]
)
def test_a_refusal_that_lasts_is_told_at_once_and_loses_no_edit(pages, editor, deck, code, said):
    pages.allow("status of (429|503)")
    page, refused = editor.page, []

    def refuse_writes(route):
        if route.request.method == "GET":
            return route.fallback()
        refused.append(route.request.method)
        return refusing(code)(route)

    page.route("**/api/v1/decks/**", refuse_writes)
    expect(editor.write(1, "hint", "Kept").status).to_contain_text(said)
    page.wait_for_timeout(1500)
    assert refused == ["PATCH"]
    expect(editor.add_file("more.csv", riddles(9)).page.locator(".report")).to_contain_text(said)
    expect(editor.click("Make a copy").dialog).to_be_visible()
    editor.dialog.get_by_role("textbox").press("Enter")
    expect(editor.dialog).to_contain_text(said)
    page.reload()
    expect(editor.status).to_contain_text(said)
    assert "Answer 5" in editor.click("Download").download("Download anyway")

    page.unroute_all()
    editor.write(2, "hint", "Later").saved()
    assert deck.column("hint")[:2] == ["Kept", "Later"]


def test_an_open_dialog_stops_warning_of_a_change_once_it_is_saved(editor):
    held = []
    editor.page.route("**/api/v1/decks/*", lambda route: held.append(route))
    with editor.page.expect_request(lambda request: request.method == "PATCH"):
        editor.write(1, "hint", "Slow")
    expect(editor.click("Make a copy").dialog).to_contain_text("1 change is not saved")
    editor.field("Name").fill("Half typed")
    held[0].fallback()
    editor.saved()
    expect(editor.dialog).not_to_contain_text("not saved")
    expect(editor.field("Name")).to_have_value("Half typed")
