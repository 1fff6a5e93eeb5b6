"""A lobby's options."""

import pytest

from gamenight.games.affinity.views import Handicap


def changed(tab, **typed):
    return tab.tap("Change the rules").tap("Save", **typed)


def test_every_affinity_option_is_saved(tab):
    expert = [str(handicap) for handicap in Handicap]
    typed = {"harmony_goal": "4", "discord_goal": " 7 ", "family": ["yes"], "expert": expert}
    timers = {"compose_seconds": "", "guess_seconds": "3600", "reveal_seconds": "0"}
    assert changed(tab.tap("Play Affinity"), **typed, **timers).session["options"] == {
        "game": "affinity",
        "harmony_goal": 4,
        "discord_goal": 7,
        "family": True,
        "expert": expert,
        "compose_seconds": None,
        "guess_seconds": 3600,
        "reveal_seconds": 0,
    }
    assert "Family Expert +6" in tab.text("side")
    assert not tab.text("sheet")


def test_the_cards_and_shared_controls_are_saved(tab):
    typed = {"cards": "fr affinity-fr", "shared_controls": ["yes"]}
    session = changed(tab.tap("Play Affinity"), **typed).session
    assert (session["language"], session["deck"]) == ("fr", "affinity-fr")
    assert session["shared_controls"]


def test_a_table_is_renamed_at_any_time(api, hosting):
    table = api.table("affinity", start=False)
    tab = hosting(table)
    for name, control in (("Attic", "start"), ("Porch", "end"), ("Den", "rematch")):
        assert tab.tap("Rename the table").tap("Save", name=name).session["name"] == name
        table.control(control)
        tab.settle()
    assert tab.tap("Rename the table").tap("Save", name=" ").session["name"] is None


def test_an_untouched_answer_timer_follows_typed_answers(tab):
    options = changed(tab.tap("Play Aficionado"), answers="typed", target="").session["options"]
    assert (options["answer_seconds"], options["target"]) == (45, None)


@pytest.mark.parametrize("typed", ["0", "31", "", "ten", "2.5", "-1", "²", "9" * 5000])
def test_a_bad_number_names_its_field_and_sends_nothing(tab, typed):
    changed(tab.tap("Play Affinity"), harmony_goal=typed)
    assert "“Steps for Harmony to win” takes a whole number from 1 to 30" in tab.text(
        "dialog-notice"
    )
    assert [request["method"] for request in tab.sent] == ["POST"]


def test_expert_cannot_start_discord_at_its_goal(tab):
    changed(tab.tap("Play Affinity"), discord_goal="2", expert=["couple", "spice"])
    assert "Tick fewer boxes" in tab.notice


def test_the_next_game_opens_with_the_last_choices_but_not_the_name(tab):
    changed(changed(tab.tap("Play Aficionado"), target="3"), teams=["yes"])
    tab.tap("Rename the table").tap("Save", name="Attic")
    session = tab.reloaded().tap("Gamenight").tap("Play Aficionado").session
    assert (session["options"]["target"], session["options"]["teams"]) == (3, True)
    assert session["name"] is None


def test_the_usual_rules_come_back_for_this_game_and_the_next(tab):
    changed(tab.tap("Play Aficionado"), target="3")
    assert (
        tab.tap("Change the rules").tap("Back to the usual rules").session["options"]["target"] == 7
    )
    assert tab.tap("Gamenight").tap("Play Aficionado").session["options"]["target"] == 7


def test_a_last_choice_that_the_server_no_longer_has_is_dropped(open_tab):
    tab = open_tab(memory={"choices": {"affinity": {"deck": "long-since-expired"}}})
    assert tab.tap("Play Affinity").session["deck"] == "affinity-en"


def test_a_lobby_switches_game_and_keeps_its_players(tab):
    session = tab.tap("Play Affinity").tap("Add", names="Ana").tap("Aficionado").session
    assert (session["game"], session["players"][0]["name"]) == ("aficionado", "Ana")


def test_a_box_does_not_pass_its_shared_controls_on_to_a_dealt_game(tab):
    assert "Everyone has the controls" in tab.tap("We have the box (Affinity)").text("side")
    assert not tab.tap("Aficionado").session["shared_controls"]
    assert tab.tap("Aficionado (box)").session["shared_controls"]


def test_rules_that_were_open_for_another_game_are_closed_unsaved(api, hosting):
    table = api.table("affinity", start=False)
    tab = hosting(table).tap("Change the rules")
    api.send("PATCH", table.path, {"game": "aficionado"}, table.host_token)
    assert "another game" in tab.tap("Save").notice
    assert (tab.sent, tab.text("sheet")) == ([], "")


def test_typed_answers_get_their_longer_timer_after_the_usual_rules(tab):
    changed(tab.tap("Play Aficionado"), answer_seconds="20")
    tab.tap("Change the rules").tap("Back to the usual rules")
    assert changed(tab, answers="typed").session["options"]["answer_seconds"] == 45


def test_saving_keeps_what_was_changed_elsewhere_while_the_form_was_open(api, hosting):
    table = api.table("affinity", start=False, options={"expert": ["spice", "couple"]})
    tab = hosting(table).tap("Change the rules")
    meanwhile = {"language": "fr", "options": {"family": True, "expert": []}}
    api.send("PATCH", table.path, meanwhile, table.host_token)
    session = tab.settle().tap("Save", harmony_goal="4").session
    kept = [session["options"][name] for name in ("harmony_goal", "family", "expert")]
    assert (session["language"], kept) == ("fr", [4, True, []])
