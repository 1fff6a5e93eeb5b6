"""An organizer's own decks."""

import pytest

from gamenight_dashboard.static_files import FOLDER
from tests.decks.saving import as_xlsx

UPLOAD = "Upload an Aficionado deck"


def riddles(count, *more):
    rows = [f"One {n}…,Two {n}…,Three {n}…,Answer number {n}" for n in range(count)]
    return "\n".join(["part1,part2,part3,solution", *rows, *more]).encode()


@pytest.fixture
def shelf(tab):
    return tab.tap("Manage decks")


@pytest.mark.parametrize("game", ["Affinity", "Aficionado"])
def test_a_template_is_uploaded_and_played(shelf, game):
    template = (FOLDER / "templates" / f"{game.lower()}-fr.csv").read_bytes()
    shelf.tap("Français").upload(f"Upload an {game} deck", "Été & co.csv", template)
    deck = shelf.memory["decks"][0]["id"]
    session = shelf.tap("Play with this deck").session
    assert (session["deck"], session["language"]) == (deck, "fr")
    assert "Été & co" in shelf.text("side")


def test_the_shelf_leads_to_the_editor_for_a_built_in_deck_and_for_an_own_one(shelf):
    assert "/decks/affinity-fr" in shelf.links.values()
    (deck,) = shelf.upload(UPLOAD, "ours.csv", riddles(3)).memory["decks"]
    assert shelf.links["Edit the deck"] == f"/decks/{deck['id']}"


def test_an_upload_is_private_and_in_any_language(shelf, api):
    assert "code" in shelf.tap("Another language").tap("Save", language="Welsh").notice
    assert "Cymraeg" in shelf.tap("Save", language="Cy").buttons
    (deck,) = shelf.upload(UPLOAD, "ours.csv", riddles(3)).memory["decks"]
    assert api.get(f"/decks/{deck['id']}")["private"]
    assert shelf.tap("Play with this deck").session["language"] == "cy"


def test_what_another_device_edited_shows_on_the_shelf_and_at_the_next_table(shelf, api):
    shelf.upload(UPLOAD, "ours.csv", riddles(3)).tap("Play with this deck")
    (deck,) = shelf.memory["decks"]
    riddle = dict.fromkeys(("part1", "part2", "part3", "solution"), "more")
    edit = {"name": "Nos énigmes", "language": "fr", "add": [riddle]}
    api.send("PATCH", f"/decks/{deck['id']}", edit, deck["token"])
    shelf.tap("Gamenight").tap("Manage decks")
    assert "Nos énigmes Aficionado Français 4 cards" in shelf.buttons
    assert shelf.tap("Gamenight").tap("Play Aficionado").session["language"] == "fr"


@pytest.mark.parametrize("is_rematch", [False, True])
def test_a_private_deck_follows_its_game_to_a_table_that_has_not_had_it(shelf, is_rematch):
    shelf.upload(UPLOAD, "ours.csv", riddles(3)).tap("Play with this deck")
    shelf.tap("Gamenight").tap("Play Affinity").tap("Add", names="Ana, Ben, Cy")
    if is_rematch:
        shelf.tap("Start the game").tap("End the game").tap("Yes, end it")
    shelf.tap("Switch to Aficionado" if is_rematch else "Aficionado")
    assert shelf.session["deck"] == shelf.memory["decks"][0]["id"]


def test_warnings_are_shown_by_row_and_outlast_a_reload(shelf):
    shelf.upload(UPLOAD, "twice.csv", riddles(3, "One 0…,Two 0…,Three 0…,Answer number 0"))
    assert "to look at" in shelf.reloaded().text("stage")
    assert " 5 " in shelf.text("stage")


def test_mistakes_are_shown_by_row_and_column_and_nothing_is_kept(shelf):
    shown = shelf.upload(UPLOAD, "bad.csv", riddles(3, "a,b,c,", "a,,c,d")).text("stage")
    assert "bad.csv has 2 mistakes" in shown
    assert ("5 solution" in shown, "6 part2" in shown) == (True, True)
    assert "No decks yet" in shelf.text("side")


def test_mistakes_are_told_in_french_by_the_columns_of_the_french_template(shelf):
    shelf.upload(UPLOAD, "bad.csv", riddles(3, "a,b,,d", "{row}" * 50 + ",b,c,d")).tap(
        "FR, Français"
    )
    assert "5 partie 3 Il manque « partie 3 » sur cette ligne." in shelf.text("stage")
    assert "{row}… » a 250 caractères" in shelf.text("stage")


def test_a_remark_in_french_names_its_sheet(shelf):
    parts = ("beginning", "middle", "end")
    sheets = [[[part], *([f"{part} {n}."] for n in range(12))] for part in parts]
    shelf.upload("Upload an Affinity deck", "ours.xlsx", as_xlsx(*sheets, names=parts))
    assert "Feuille « middle » :" in " ".join(shelf.tap("FR, Français").text("stage").split())


def test_a_file_past_the_limit_is_not_sent(shelf):
    assert "2 MB" in shelf.upload(UPLOAD, "huge.csv", b"x" * (2**21 + 1)).notice
    assert not shelf.sent


def test_a_deleted_deck_is_no_longer_the_last_choice(shelf):
    shelf.upload(UPLOAD, "ours.csv", riddles(3)).tap("Play with this deck")
    shelf.tap("Gamenight").tap("Manage decks").tap("ours Aficionado English 3 cards")
    assert "No decks yet" in shelf.tap("Delete the deck").tap("Yes, delete it").text("side")
    assert "deck" not in shelf.memory["choices"]["aficionado"]


def test_a_lobby_that_its_deck_cannot_serve_blames_the_deck(shelf):
    template = (FOLDER / "templates" / "affinity-en.csv").read_bytes()
    shelf.upload("Upload an Affinity deck", "ours.csv", template).tap("Play with this deck")
    assert "starts with 3 to 8 players" in shelf.tap("Add", names="Ana, Ben").text("side")
    assert "Start the game" in shelf.tap("Add", names="Cy").buttons
    assert "This deck is too small" in shelf.tap("Add", names="Di").text("side")


def test_two_uploads_of_one_file_are_told_apart_wherever_one_is_picked(shelf):
    shelf.upload(UPLOAD, "ours.csv", riddles(3)).tap("Your own decks")
    shelf.upload(UPLOAD, "ours.csv", riddles(4)).tap("Your own decks")
    assert "ours (latest upload) Aficionado English 4 cards" in shelf.buttons
    shelf.tap("ours (upload 1) Aficionado English 3 cards")
    assert "Delete ours (upload 1) ?" in shelf.tap("Delete the deck").text("sheet")
    assert "ours (upload 1)" in shelf.tap("Cancel").tap("Play with this deck").text("side")
    assert "ours (latest upload) ours (upload 1)" in shelf.tap("Change the rules").text("sheet")


def test_picking_a_deck_that_the_server_has_lost_blames_the_deck(shelf, api):
    (deck,) = shelf.upload(UPLOAD, "ours.csv", riddles(3)).memory["decks"]
    api.send("DELETE", f"/decks/{deck['id']}", token=deck["token"])
    shelf.tap("Gamenight").tap("Play Aficionado").tap("Change the rules")
    assert "That deck is no longer" in shelf.tap("Save", cards=f"en {deck['id']}").notice
