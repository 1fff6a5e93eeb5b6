"""Taking a tap back, with a printed box."""

import pytest

from tests.dashboard.console.host import host_move
from tests.harness.api import PlayedTable

NAMES = ["Ana", "Ben", "Cy"]


@pytest.fixture
def affinity(api):
    return api.table("affinity-box", NAMES, options={"compose_seconds": None})


def test_each_tap_is_named_and_taken_back_in_turn(affinity, hosting):
    tab = hosting(affinity)
    opening = tab.session["board"]
    assert "Undo" not in tab.buttons
    tab.tap("Fun").tap("Sad").tap("Correct the last turn").tap("Sad").tap("Spend a joker")
    tab.tap("Pause").tap("Resume")
    for what in ("the joker", "the correction", "the last sentence", "the end of composing"):
        assert f"Undo Takes back {what}." in tab.text("stage")
        tab.tap("Undo")
    assert (tab.session["board"], "Undo" in tab.buttons) == (opening, False)


def test_a_move_from_another_device_is_neither_misnamed_nor_taken_back_unseen(affinity, hosting):
    tab = hosting(affinity).tap("Spend a joker")
    late = tab.aim("Undo")
    host_move(affinity, "ready")
    assert "Too late" in tab.post(late).notice
    assert "Takes back the last move or correction." in tab.text("stage")
    assert "Takes back the last move or" in tab.tap("Spend a joker").tap("Undo").text("stage")


@pytest.mark.parametrize("by_this_tab", [True, False])
def test_a_sentence_that_was_taken_back_starts_again_with_no_guess(affinity, hosting, by_this_tab):
    tab = hosting(affinity).tap("Fun").tap("Sad")
    tab.tap("Undo") if by_this_tab else affinity.control("undo")
    assert tab.settle().tap("Creepy").session["board"]["last"] is None
    last = tab.tap("Beautiful").session["board"]["last"]
    assert (last["guess"], last["emotion"]) == ("creepy", "beautiful")


def test_a_half_made_guess_goes_with_an_undo(affinity, hosting):
    tab = hosting(affinity).tap("Fun").tap("Undo").tap("Everyone is ready")
    assert tab.tap("Sad").session["board"]["last"] is None


def test_a_wrong_win_is_taken_back_with_its_recap(api, hosting):
    tab = hosting(api.table("aficionado-box", NAMES, options={"target": 1})).tap("Ben")
    assert "CSV" in tab.text("lookup")
    assert (tab.tap("Undo").session["status"], tab.text("lookup")) == ("playing", "")
    assert tab.tap("Cy").session["result"]["winners"] == ["p3"]


def test_a_night_s_table_remembers_its_last_tap_through_a_visit_to_the_night(tab, api):
    tab.tap("Start a night").tap("We have the box (Aficionado)")
    table = PlayedTable(api, tab.tap("Start the game", names="Ana, Ben, Cy").session["id"], "")
    tab.tap("Ben").tap("Game night").tap("Open Table 1")
    assert "Takes back the last riddle." in tab.text("stage")
    tab.tap("Undo")
    assert table.view()["board"]["last"] is None
