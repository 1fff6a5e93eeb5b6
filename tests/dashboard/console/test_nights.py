"""A night's page: its tables, its controls, its standings and the night that follows it."""

import json
import re

import pytest

from gamenight_dashboard import qr
from tests.harness.api import PlayedTable


@pytest.fixture
def night(tab):
    tab.tap("Start a night", night="Friday")
    for name, game in (("Attic", "Affinity"), ("Porch", "Aficionado")):
        tab.tap(game, table=name).tap("Add", names="Ana, Ben, Cy").tap("Start the game").tap(
            "Friday"
        )
    return tab


def test_every_table_is_live_on_the_nights_one_stream(night):
    assert night.stores["follow"]["paths"] == [f"/nights/{night.session['id']}/overview"]
    assert "Ana , Ben , Cy Harmony 0 / 10 Discord 0 / 10" in night.text("stage")
    night.tap("Pause")
    assert [table["status"] for table in night.session["tables"]] == ["playing", "paused"]


def test_a_change_at_one_table_redraws_only_its_card(night, api):
    porch = night.session["tables"][1]["id"]
    api.post(f"/sessions/{porch}/controls", {"type": "end"}, night.stores["follow"]["token"])
    sent = str(night.settle().redrawn["stage"])
    assert ("Porch" in sent, "Attic" in sent) == (True, False)
    assert "The game was ended" in night.text("stage")


def test_a_rematch_takes_its_tables_place(night):
    night.tap("Open Attic").tap("End the game").tap("Yes, end it").tap("Play again")
    assert "Getting ready" in night.text("head")
    assert "Getting ready" in night.reloaded().text("head")
    tables = [label for label in night.tap("Friday").buttons if label.endswith(("Attic", "Porch"))]
    assert tables == ["Open Attic", "Open Porch"]
    night.tap("Recap of the night").tap("Attic · Affinity · Recap 1")
    assert night.text("head") == "Friday Attic Affinity Recap"
    assert "Erase name: Ana" in night.buttons


def test_a_table_whose_rematch_was_deleted_shows_its_last_game(night):
    night.tap("Open Attic").tap("End the game").tap("Yes, end it").tap("Play again")
    night.tap("Delete the game").tap("Yes, delete it").tap("Open Attic")
    assert "Finished" in night.text("head")


def test_a_table_s_card_marks_a_closed_table_and_a_leaver(night):
    night.tap("Open Porch").tap("Close to new players").tap("Edit Ben").tap("Remove")
    shown = night.tap("Yes, remove").tap("Friday").text("stage")
    assert re.search(r"Porch .* Closed to new players .* lack of players.* Ben \(left\) 0", shown)


def test_deleting_a_table_leaves_the_night(night):
    night.tap("Open Attic").tap("Delete the game").tap("Yes, delete it")
    assert [table["name"] for table in night.session["tables"]] == ["Porch"]
    assert "1 table" in night.text("head")


def test_the_standings_are_those_of_the_night(tab, api):
    tab.tap("Start a night").tap("Aficionado").tap("Change the rules")
    table = PlayedTable(api, tab.tap("Save", target="2", reveal_seconds="0").session["id"], "")
    for name in ("Ana", "Ben", "Cy"):
        table.join(name)
    tab.settle().tap("Start the game")
    table.play()
    winner = tab.tap("Game night").session["standings"][0]["name"]
    assert f"Points 1 {winner} 1 1 2" in tab.text("stage")
    assert "Download the turns" in tab.tap("Recap of the night").text("lookup")


def test_two_guests_of_one_name_are_told_apart_in_the_standings(tab, api):
    tab.tap("Start a night")
    for phone in "ab":
        table = PlayedTable(api, tab.tap("Aficionado").session["id"], "")
        table.join("Sam", guest=phone)
        tab.settle().tap("Add", names="Ana, Ben").tap("Start the game").tap("Game night")
    assert "1 Sam 1 0 0 1 Sam 2 1 0 0" in tab.text("stage")


def test_tables_are_numbered_and_the_oldest_finished_ones_are_put_away(tab):
    tab.tap("Start a night")
    for _ in range(7):
        tab.tap("Aficionado").tap("Add", names="Ana, Ben, Cy").tap("Start the game")
        tab.tap("End the game").tap("Yes, end it").tap("Game night")
    assert ("Table 1" in tab.text("stage"), "Table 7" in tab.text("stage")) == (False, True)
    assert tab.tap("Affinity").session["name"] == "Table 8"


def test_a_new_table_never_takes_a_number_that_is_in_use(tab):
    tab.tap("Start a night").tap("Affinity").tap("Game night").tap("Affinity").tap("Game night")
    tab.tap("Open Table 1").tap("Delete the game").tap("Yes, delete it")
    assert tab.tap("Affinity").session["name"] == "Table 3"


def test_two_nights_of_one_name_are_told_apart_by_their_guests(night):
    night.tap("Gamenight").tap("Start a night", night="Friday").tap("Gamenight")
    new, old = (evening["code"] for evening in night.memory["evenings"])
    listed = {f"Friday Game night {new}", f"Friday Game night {old} Ana , Ben , Cy"}
    assert listed <= night.buttons.keys()


def test_a_night_opens_in_the_console_s_language_and_both_its_name_and_that_can_change(open_tab):
    tab = open_tab(language="fr").tap("Lancer une soirée")
    assert (tab.session["name"], tab.session["language"]) == ("Soirée jeux", "fr")
    tab.tap("Nom et langue").tap("Enregistrer", name="Quiz", language="en")
    assert (tab.session["name"], tab.session["language"]) == ("Quiz", "en")
    assert tab.tap("Affinity").session["deck"] == "affinity-en"


def test_the_qr_codes_of_a_night_and_of_its_tables_carry_their_ids(party, tab):
    def is_invited():
        shown = tab.session
        image = qr.image(f"/play/{shown['code']}", tab.url, "", secret=f"id={shown['id']}")
        return json.dumps(image.props["src"]) in json.dumps(tab.regions)

    assert is_invited()
    assert f"/tv/{party.id}" in str(tab.regions["head"])
    tab.tap("Affinity")
    assert is_invited()
    tab.tap("Friday").tap("Invite")
    assert is_invited()


def test_an_announcement_shows_until_it_is_cleared(party, tab):
    assert "Pizza!" in tab.tap("Announce").tap("Show it", text=" Pizza! ").text("stage")
    assert party.overview["announcement"] == "Pizza!"
    assert tab.tap("Clear the announcement").session["announcement"] is None


def test_a_closed_night_says_so_and_still_takes_the_host_s_names(party, tab):
    tab.tap("Close to new guests").tap("Add to the list", guests="Ana")
    assert ("Closed to new guests" in tab.text("head"), list(party.guests)) == (True, ["Ana"])
    assert tab.tap("Open to new guests").session["locked"] is False


def test_finishing_asks_first_only_while_games_are_under_way(party):
    tab = party.crowd(3).tap("Seat round 1").tap("Start all tables").tap("Finish the night")
    assert ("games are under way" in tab.text("sheet"), tab.session["finished"]) == (True, False)
    assert tab.tap("Yes, finish it").session["finished"]
    tab.tap("Reopen the night").tap("End all games").tap("Yes, end them")
    assert tab.tap("Finish the night").session["finished"]


def test_next_week_s_night_has_the_guests_the_choices_and_a_league(party):
    tab = party.crowd(3).tap("A round of Aficionado (box)").tap("More choices")
    tab.tap("Save", target="1").tap("Seat round 1").tap("Start all tables")
    winner = party.tables[0]["players"][1]["name"]
    assert f"We have a winner! {winner}" in tab.tap("Open Table 1").tap(winner).tap("Friday").text()
    assert "isn’t finished" in tab.tap("Next week’s night").text("sheet")
    tab.tap("Close").tap("Finish the night").tap("Next week’s night").tap("Open it", name="Second")
    assert f"League Rank Guest Games Wins Points 1 {winner} 1 1 1 2 Guest" in tab.text("stage")
    tab.tap("Wake Guest1").tap("Wake Guest2").tap("Wake Guest3")
    tab.tap("Seat round 1").tap("Start all tables")
    assert [score["goal"] for score in tab.session["tables"][0]["scores"]] == [1] * 3
    sheets = re.findall(r"sheet=(\w+)", str(tab.tap("Recap of the night").regions["lookup"]))
    assert {"standings", "league"} <= set(sheets)
    assert re.search("Second Game night .* Friday Game night", tab.tap("Gamenight").text("side"))


def test_next_week_only_those_with_no_phone_are_woken_at_once(party):
    tab = party.crowd(2).tap("Add to the list", guests="Gran, Gramps")
    tab.tap("Next week’s night").tap("Open it").tap("Resting: 4").tap("Wake the 2 with no phone")
    assert [g["label"] for g in tab.session["guests"] if g["resting"]] == ["Guest1", "Guest2"]
    assert "with no phone" not in tab.tap("Resting: 2").text("side")


def test_another_night_s_table_does_not_spoil_this_night_s_token(party, open_tab, api):
    foreign = api.table("affinity", start=False)
    tab = open_tab(f"night={party.id}&table={foreign.id}", memory=party.tab.memory)
    assert "Back to the night" in tab.buttons
    assert tab.memory["evenings"][0]["refused"] is False
