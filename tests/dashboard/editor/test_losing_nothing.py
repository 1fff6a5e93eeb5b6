"""What was typed outlasts a refusal, the network, a reload and another tab."""

from playwright.sync_api import expect

from tests.dashboard.editor.deck_page import DeckPage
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


def test_a_warning_shows_on_its_row_and_too_few_cards_on_the_one_removed(pages, editor, deck):
    pages.allow("status of 422")
    editor.write(1, "solution", "CafÃ©").saved()
    expect(editor.row(1)).to_contain_text("Worth a look")
    editor.click("Remove card 5", "Remove card 4", "Remove card 3")
    expect(editor.status).to_have_text("1 change not saved")
    expect(editor.row(3)).to_contain_text("at least 3")
    assert len(deck.column("solution")) == 3


def test_what_is_typed_offline_or_left_in_an_open_cell_is_saved_later(pages, editor, deck):
    pages.allow(CUT_OFF)
    page = editor.page
    page.context.set_offline(True)
    editor.write(1, "hint", "Offline")
    expect(editor.status).to_contain_text("kept on this device")
    page.context.set_offline(False)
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
