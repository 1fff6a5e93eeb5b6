"""Aficionado with the narrator: in the lobby, in the forms and in play."""

import pytest

NARRATED = {"narrator": True, "part_seconds": 60, "buzz_seconds": None, "reveal_seconds": None}


@pytest.mark.parametrize(
    ("teams", "button"),
    [(False, "Play with the narrator"), (True, "Play with the narrator, and no teams")],
)
def test_one_click_lets_a_couple_start_and_nobody_is_asked_to_go_first(api, hosting, teams, button):
    tab = hosting(api.table("aficionado", 2, start=False, options={"teams": teams})).tap(button)
    assert "Who last turned off" not in tab.text("side")
    assert "each needs a phone" in tab.text("entry")
    assert tab.tap("Start the game").text("said") == "The narrator is reading"


def test_an_empty_narrated_lobby_asks_for_one_player(tab):
    tab.tap("Play Aficionado").tap("Play with the narrator")
    assert "one player is enough" in tab.text("side")
    assert "Play with the narrator" not in tab.buttons


def test_the_rules_hide_and_ignore_what_does_not_apply(tab):
    assert tab.tap("Play Aficionado").tap("Change the rules").hidden_fields == ["part_seconds"]
    tab.tap("Save", narrator=["yes"], part_seconds="0", read_seconds="half-typed")
    assert tab.sent[-1]["body"] == {"options": {"narrator": True, "part_seconds": 0}}
    assert "First to 7 With the narrator Built-in" in tab.text("side")
    hidden = tab.tap("Change the rules").hidden_fields
    assert hidden == ["answers", "read_seconds", "answer_seconds"]


@pytest.mark.parametrize("before", ["spoken", "typed"])
@pytest.mark.parametrize(("typed", "after"), [({}, "spoken"), ({"answers": "typed"}, "typed")])
def test_without_the_narrator_answers_are_as_the_form_showed(api, hosting, before, typed, after):
    table = api.table("aficionado", start=False, options={"narrator": True, "answers": before})
    tab = hosting(table).tap("Change the rules").tap("Save", narrator=[], **typed)
    assert tab.session["options"]["answers"] == after


def test_a_round_s_tables_can_be_as_small_as_the_narrator_allows(party):
    tab = party.crowd(4).tap("A round of Aficionado")
    assert "Tables of 2" not in tab.buttons
    tab.tap("More choices").tap("Save", narrator=["yes"]).tap("Tables of 2").tap("Seat round 1")
    assert [(len(t["players"]), t["options"]["narrator"]) for t in party.tables] == [(2, True)] * 2
    tab.tap("More choices").tap("Save", narrator=[]).tap("Seat everyone again")
    assert tab.sent[-1]["body"]["table_size"] == 3


def test_a_night_s_short_table_points_to_the_narrator(party):
    tab = party.tab.tap("Aficionado", table="Den").tap("Add", names="Ana").tap("Friday")
    assert "Or play with the narrator" in tab.text("stage")


def test_the_host_runs_a_narrated_riddle_and_overrules_the_server(api, hosting):
    table = api.table("aficionado", ["Ana", "Ben"], options=NARRATED)
    table.wait_for(lambda view: view["board"]["parts"])
    tab = hosting(table).tap("Skip")
    assert tab.text("said") == "The first to type the answer wins"
    table.move("p1", "answer", text="zzz qqq")
    assert "Waiting for Ben Ana 0 / 7" in tab.settle().text("stage")
    assert "Ana Out ⋯ 2 Ben ⋯" in tab.text("side")
    solution = table.move("p2", "pass")["board"]["last"]["solution"]
    shown = tab.settle().tap("Correct the last turn").text("sheet")
    assert f"The solution: {solution} Ana typed: zzz qqq Who found it, really? Ana Ben" in shown
    assert "Ana 1 / 7" in tab.tap("Ana").text("stage")
