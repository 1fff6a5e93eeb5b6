"""Making a deck one's own."""

import csv
import re

from playwright.sync_api import expect

from gamenight_dashboard.app import create_app
from tests.dashboard.editor.deck_page import Deck, DeckPage, riddles
from tests.harness.browser import CUT_OFF, assert_accessible, on_lan
from tests.harness.console import SMALL_PHONE


def test_the_built_in_deck_is_copied_changed_downloaded_and_played(pages, stack, api):
    texts = [card["text"] for card in api.get("/decks/affinity-en/cards")["items"]]
    editor = DeckPage.open(pages, stack.url).click("Manage decks")
    page = editor.page
    page.get_by_role("link", name="Affinity English").click()
    editor.cell(1, "text").click()
    expect(page.locator("#grid textarea, .remover")).to_have_count(0)
    expect(editor.click("Make a copy").field("Name")).to_be_focused()
    editor.field("Name").fill("Ours")
    page.keyboard.press("Enter")
    editor.saved().click("Remove card 1").saved()
    editor.write(1, "text", "A <b>bold</b> walrus")
    three = ["Aunt Edna", "Our lodger", "The plumber"]
    for text in three:
        editor.click("Add a card")
        page.keyboard.press("Shift+Tab")
        page.locator("#grid select").select_option("Beginning")
        page.locator(".ag-row-focus [col-id=text]").click()
        editor.type(text, "Enter")
    twenty = [f"{n} rubber ducks" for n in range(2, 22)]
    editor.add_file("ducks.csv", "\nend,".join(["part,text", *twenty]).encode())
    expect(page.locator(".report")).to_contain_text("20 cards added from ducks.csv")

    rows = [*csv.DictReader(editor.download("Download").splitlines())]
    assert [row["text"] for row in rows] == ["A <b>bold</b> walrus", *texts[2:], *three, *twenty]
    assert {row["part"] for row in rows if row["text"] in three} == {"beginning"}

    copy = page.url.rpartition("/")[2]
    assert api.get(f"/decks/{copy}")["private"]
    pages.allow("status of 422")
    editor.search.fill("walrus")
    editor.write(1, "text", "").click("Play with this deck")
    expect(editor.dialog).to_contain_text("1 change is not saved")
    editor.click("Play anyway").add("Ana", "Bo", "Cy").click("Start the game")
    expect(editor.button("Pause")).to_be_visible()
    assert api.get(f"/sessions/{page.url.rpartition('=')[2]}")["deck"] == copy


def test_one_of_5000_cards_is_found_and_fixed_and_none_goes_through_dash(pages, stack, api):
    pages.allow("status of 412")  # On a busy machine, a slow save is sent again.
    deck = Deck(api, stack.url, 5000)
    editor = DeckPage.open(pages, deck.link)
    asked = []
    editor.page.on("request", lambda request: asked.append(request.url))
    assert 0 < editor.saved().rows.count() < 100
    editor.search.fill("answer 4321")
    expect(editor.rows).to_have_count(1)
    editor.write(4321, "solution", "Fixed").saved()
    assert deck.column("solution")[4319:4322] == ["Answer 4320", "Fixed", "Answer 4322"]
    assert not [url for url in asked if "_dash-update-component" in url]


def test_a_riddle_is_added_removed_and_put_back_by_keyboard_alone(editor, deck):
    keys = editor.page.keyboard
    editor.button("Add a card").press("Enter")
    editor.type("Uno…", "Enter")
    expect(editor.field("Part 2, card 6")).to_be_focused()
    editor.type("Dos…", "Tab").type("Tres…", "Enter")
    for several in ("Seis\nSiete", "Seis\tSiete"):
        expect(editor.paste(several).footer).to_contain_text("use “Add a file”")
        expect(editor.open_cell).to_have_value("")
    expect(editor.paste("Seis\n").open_cell).to_have_value("Seis\n")
    keys.press("Enter")
    editor.saved()
    assert deck.column("solution")[-1] == "Seis"
    for key in ("ArrowUp", "Control+ArrowRight", "Enter"):
        keys.press(key)
    expect(editor.rows).to_have_count(5)
    editor.saved()
    assert "Answer 5" not in deck.column("solution")
    keys.press("Tab")
    expect(editor.button("Add a card")).to_be_focused()
    keys.press("Tab")
    keys.press("Enter")
    expect(editor.rows).to_have_count(6)
    editor.saved()
    assert deck.column("solution")[-2:] == ["Seis", "Answer 5"]


def test_another_deck_s_cards_are_added_without_the_repeats_and_taken_out(editor, deck, api, stack):
    editor.page.goto(Deck(api, stack.url, 7, "Theirs").link)
    editor.saved().page.goto(deck.link)
    editor.click("Add another deck", "Theirs")
    expect(editor.page.locator(".report")).to_contain_text("2 cards added from Theirs")
    assert len(deck.column("solution")) == 7
    editor.click("Take them out again")
    expect(editor.page.locator(".report")).to_contain_text("from Theirs were taken out")
    assert deck.column("solution") == [f"Answer {n}" for n in range(1, 6)]


def test_a_private_link_takes_a_deck_to_another_device_under_a_sub_path(
    launcher, pages, connect, tmp_path
):
    pages.allow("status of 401")
    public = {"GAMENIGHT_PUBLIC_URL": "http://party.test/party", "REDIS_URL": ""}
    server = launcher.role("serve", "--data-dir", tmp_path, env=public)
    deck = Deck(connect(server.url), f"{server.url}/party")
    first = DeckPage.open(pages, deck.link).click("Name and settings")
    first.field("Name").fill("Indovinelli")
    language = first.field("Language")
    language.fill("Italian")
    assert "“it” for Italian" in language.evaluate("field => field.validationMessage")
    language.fill("it")
    link = first.click("Save").saved().click("Private link").private_link()
    assert link == f"http://party.test/party/decks/{deck.id}#token={deck.token}"

    bare = on_lan(deck.link).partition("#")[0]
    second = DeckPage.open(pages, bare)
    expect(second.page.get_by_role("alert")).to_contain_text("Open its private link")
    second.page.goto(on_lan(deck.link))
    assert second.saved().page.url == bare
    second.page.get_by_role("link", name="Your own decks").click()
    second.click("Indovinelli Aficionado Italiano 5 cards", "Play with this deck")
    expect(second.page.locator("#side")).to_contain_text("Indovinelli")


def test_the_editor_passes_axe_and_fits_a_small_phone(pages, deck):
    pages.allow("status of 422")
    editor = DeckPage.open(pages, deck.link, SMALL_PHONE).saved()
    page = editor.page
    page.get_by_text("Files, copies and settings").click()
    editor.click("Remove card 5").add_file("bad.csv", riddles(1) + b"\na,b,,d")
    expect(page.locator(".report")).to_contain_text("Row 3, Part 3")
    editor.write(1, "part1", "")
    expect(editor.row(1)).to_contain_text("Not saved: This row has no Part 1.")
    editor.cell(2, "part1").click()
    assert_accessible(page)
    editor.click("Name and settings")
    assert_accessible(page)
    editor.click("Close", "DE, Deutsch")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    editor.click("Änderung verwerfen")
    expect(editor.status).to_have_text("Alles gespeichert")
    places = editor.footer_buttons()
    editor.cell(2, "part1").click()
    expect(editor.status).to_have_text("Speichert beim Verlassen der Zelle")
    assert editor.footer_buttons() == places
    pages.allow(CUT_OFF)
    page.context.set_offline(True)
    expect(editor.type("Zwei…", "Enter").status).to_contain_text("Offline")
    assert editor.footer_buttons() == places
    editor.button("Neue Karte").dblclick()
    expect(editor.field("Teil 1, Karte 5")).to_be_focused()


def test_only_the_editor_loads_the_grid():
    client, paths = create_app().test_client(), ("/", "/tv/abc", "/decks/abc")
    loads = [bool(re.search('src="[^"]*ag_grid', client.get(path).text)) for path in paths]
    assert loads == [False, False, True]
