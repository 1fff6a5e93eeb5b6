"""Many tables on one page."""

import pytest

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
    assert night.stores["follow"]["paths"][0].startswith("/nights/")
    assert "Everyone is building a sentence" in night.text("stage")
    assert "Ana is choosing" in night.text("stage")
    night.tap("Pause")
    assert [table["status"] for table in night.session["tables"]] == ["playing", "paused"]


def test_a_change_at_one_table_redraws_only_its_card(night, api):
    porch = night.session["tables"][1]["id"]
    api.post(f"/sessions/{porch}/controls", {"type": "skip"}, night.stores["follow"]["token"])
    sent = str(night.settle().redrawn)
    assert ("Porch" in sent, "Attic" in sent) == (True, False)
    assert "Ben is choosing" in night.text("stage")


def test_a_rematch_takes_its_tables_place(night):
    night.tap("Open Attic").tap("End the game").tap("Yes, end it").tap("Play again")
    assert "Getting ready" in night.text("head")
    tables = [label for label in night.tap("Friday").buttons if label.endswith(("Attic", "Porch"))]
    assert tables == ["Open Attic", "Open Porch"]
    assert night.tap("Attic Affinity Recap 1").text("head").startswith("Friday Attic")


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
    assert f"Points {winner} 1 1 2" in tab.text("side")
    assert "CSV" in tab.tap("Recap of the night").text("lookup")


def test_two_guests_of_one_name_are_told_apart_in_the_standings(tab, api):
    tab.tap("Start a night")
    for phone in "ab":
        table = PlayedTable(api, tab.tap("Aficionado").session["id"], "")
        table.join("Sam", guest=phone)
        tab.settle().tap("Add", names="Ana, Ben").tap("Start the game").tap("Game night")
    assert "Sam #1 1 0 0 Sam #2 1 0 0" in tab.text("side")


def test_tables_are_numbered_and_the_oldest_finished_ones_are_put_away(tab):
    tab.tap("Start a night")
    for _ in range(7):
        tab.tap("Aficionado").tap("Add", names="Ana, Ben, Cy").tap("Start the game")
        tab.tap("End the game").tap("Yes, end it").tap("Game night")
    assert ("Table 1" in tab.text("stage"), "Table 7" in tab.text("stage")) == (False, True)
    assert "Play again" in tab.tap("Table 1").buttons


def test_a_new_table_never_takes_a_number_that_is_in_use(tab):
    tab.tap("Start a night").tap("Affinity").tap("Game night").tap("Affinity").tap("Game night")
    tab.tap("Open Table 1").tap("Delete the game").tap("Yes, delete it")
    assert tab.tap("Affinity").session["name"] == "Table 3"


def test_two_nights_of_one_name_are_told_apart_by_their_guests(night):
    night.tap("Gamenight").tap("Start a night", night="Friday").tap("Gamenight")
    assert {"Friday Game night", "Friday Game night Ana , Ben , Cy"} <= night.buttons.keys()
