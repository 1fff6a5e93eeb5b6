"""Seating and running a night's rounds."""

import pytest

from gamenight.nights.views import RoundView
from gamenight_dashboard.console.parts.night import controls
from gamenight_dashboard.static_files import FOLDER
from gamenight_dashboard.words import Words


def end_all(tab):
    return tab.tap("End all games").tap("Yes, end them")


def opened(tab):
    return [label[5:] for label in tab.buttons if label.startswith("Open Table")]


@pytest.mark.parametrize(
    ("name", "game", "shared"),
    [
        ("Affinity", "affinity", False),
        ("Aficionado", "aficionado", False),
        ("Affinity (box)", "affinity-box", True),
        ("Aficionado (box)", "aficionado-box", True),
    ],
)
def test_each_game_is_seated_and_only_a_box_shares_its_controls(party, name, game, shared):
    party.crowd(8).tap(f"A round of {name}").tap("Tables of 4").tap("Seat round 1")
    seated = [(t["game"], len(t["players"]), t["shared_controls"]) for t in party.tables]
    assert seated == [(game, 4, shared)] * 2


def test_the_next_round_keeps_the_last_one_s_choices_through_a_reload(party):
    tab = party.crowd(6).tap("A round of Aficionado").tap("Tables of 3").tap("More choices")
    chosen = {"seating": "standings", "minutes": "20", "shared_controls": ["yes"]}
    tab.tap("Save", target="3", answers="typed", cards="fr aficionado-fr", **chosen)
    assert "by standings 20 min First to 3 Typed answers Built-in cards, Français" in tab.text()
    again = end_all(tab.tap("Seat round 1").tap("Start all tables")).reloaded().tap("Seat round 2")
    assert again.sent[-1]["body"] == {
        "game": "aficionado",
        "table_size": 3,
        "seating": "standings",
        "minutes": 20,
        "shared_controls": True,
        "deck": "aficionado-fr",
        "options": {"target": 3, "answers": "typed"},
    }
    assert "Round 2 is seated: Aficionado 20:00 left" in again.text("stage")
    assert "First to 7" in again.tap("More choices").tap("Back to the usual rules").text("stage")


def test_a_second_device_offers_the_last_round_s_game(party, open_tab):
    end_all(party.crowd(3).tap("A round of Aficionado").tap("Seat round 1").tap("Start all tables"))
    open_tab("", f"night={party.id}&token={party.token}").tap("Seat round 2")
    assert party.overview["round"]["game"] == "aficionado"


def test_a_size_that_the_game_cannot_take_gives_way_to_its_nearest(party):
    tab = (
        party.crowd(16).tap("A round of Aficionado").tap("Tables of 12").tap("A round of Affinity")
    )
    assert "Tables of 9" not in tab.buttons
    assert [len(table["guests"]) for table in tab.tap("Seat round 1").session["tables"]] == [8, 8]


def test_the_usual_cards_follow_the_night_s_language(party):
    tab = party.crowd(3).tap("More choices").tap("Save", cards="fr affinity-fr")
    tab.tap("More choices").tap("Save", cards="en affinity-en")
    tab.tap("Name and language").tap("Save", language="fr").tap("Seat round 1")
    assert party.tables[0]["deck"] == "affinity-fr"


def test_rules_that_this_release_cannot_read_give_way_to_the_usual_ones(party):
    tab = party.crowd(3)
    tab.memory["evenings"][0]["plan"].update(
        game="charades", rules={"affinity": {"options": {"harmony_goal": "far"}}}
    )
    tab.reloaded().tap("Seat round 1")
    assert party.tables[0]["options"]["harmony_goal"] == 10


def test_a_phone_game_warns_of_those_with_no_phone_and_rests_them(party):
    tab = party.crowd(3).tap("Add to the list", guests="Gran, Gramps")
    assert "2 guests have no phone yet, and this game would wait for them: Gran" in tab.text(
        "stage"
    )
    assert "no phone yet" not in tab.tap("A round of Affinity (box)").text("stage")
    tab.tap("A round of Affinity").tap("Rest those with no phone").tap("Seat round 1")
    assert [name for name, guest in party.guests.items() if not guest["table"]] == [
        "Gran",
        "Gramps",
    ]


def test_a_round_is_seated_again_and_an_open_lobby_says_that_it_went(party, open_tab):
    tab = party.crowd(6).tap("Seat round 1")
    other = open_tab("", f"night={party.id}&token={party.token}").tap("Open Table 1")
    starting = other.aim("Start the game")
    other.tap("Change the rules")
    tab.tap("Tables of 3").tap("Seat everyone again")
    assert "This table is gone" in other.settle().text("head")
    assert (other.text("sheet"), other.post(starting).notice) == ("", "That is no longer here.")
    assert opened(other.tap("Back to the night")) == ["Table 1", "Table 2"]
    assert "Round 1 is seated" in other.text("stage")


def test_each_refusal_of_a_round_says_what_to_do(party):
    tab = party.crowd(2)
    seating = tab.aim("Seat round 1")
    assert "needs at least 3. Add or wake some" in tab.post(seating).notice
    party.arrive("Cy")
    tab.post(seating).tap("Start all tables")
    assert "Seat round 2" not in tab.buttons
    assert "or end them all" in tab.post(seating).notice
    assert "Reopen it" in end_all(tab).tap("Finish the night").post(seating).notice
    assert party.overview["round"]["number"] == 1


def test_the_guests_that_a_round_needs_depend_on_its_rules(party):
    tab = party.crowd(3).tap("A round of Aficionado").tap("More choices").tap("Save", teams=["yes"])
    assert "needs at least 4." in tab.tap("Seat round 1").notice


def test_earlier_rounds_tables_come_last_with_their_round_and_are_not_counted(party):
    tab = end_all(party.crowd(6).tap("Tables of 3").tap("Seat round 1").tap("Start all tables"))
    end_all(tab.tap("Seat round 2").tap("Start all tables"))
    assert opened(tab) == ["Table 1", "Table 2", "Table 1, round 1", "Table 2, round 1"]
    assert "Table 1, round 1" in tab.text("stage")
    assert "2 tables" in tab.text("head")


def test_a_clock_that_was_paused_after_it_ran_out_says_so():
    clock = controls._clock(RoundView(1, "affinity", "playing", None, 0), Words())
    assert clock.children == "Time’s up!"


def test_a_deck_that_is_too_small_or_gone_says_what_to_do(party, tab, api):
    rows = (FOLDER / "templates" / "affinity-en.csv").read_bytes()
    party.crowd(5).tap("Gamenight").tap("Manage decks")
    (deck,) = tab.upload("Upload an Affinity deck", "ours.csv", rows).memory["decks"]
    tab.post({"name": "go", "args": {"night": party.id}})
    tab.tap("More choices").tap("Save", cards=f"en {deck['id']}")
    assert "other cards under “More choices”" in tab.tap("Seat round 1").notice
    api.send("DELETE", f"/decks/{deck['id']}", token=deck["token"])
    assert "pick other cards" in tab.tap("Seat round 1").notice


def test_every_table_starts_pauses_resumes_and_ends_together(party):
    def statuses():
        return [table["status"] for table in party.overview["tables"]]

    tab = party.crowd(10).tap("More choices").tap("Save", minutes="30").tap("Seat round 1")
    tab.tap("Start all tables")
    assert statuses() == ["playing"] * 2
    assert party.overview["round"]["deadline"] in str(tab.regions["stage"])
    assert "Round 1 is paused" in tab.tap("Pause all").text("said")
    tab.tap("Resume all").tap("End all games")
    assert statuses() == ["playing"] * 2
    assert "Round 1 is over" in tab.tap("Yes, end them").text("said")


def test_the_tables_that_need_the_host_come_first(party):
    tab = party.crowd(42).tap("Tables of 3").tap("Seat round 1")
    tables = party.overview["tables"]
    party.send("DELETE", f"/sessions/{tables[13]['id']}/players/p1")
    tab.tap("Start all tables")
    party.control(tables[0], "end")
    party.control(tables[5], "pause")
    assert opened(tab.settle())[:3] == ["Table 14", "Table 6", "Table 2"]
    assert tab.text("stage").count("Needs you") == 2
    assert "Too few players to start. Wake or add a guest" in tab.text("stage")
    assert opened(tab.tap("Next page of the tables")) == ["Table 13", "Table 1"]


def test_a_lobby_that_could_not_start_does_not_hold_up_the_next_round(party):
    tab = party.crowd(6).tap("Tables of 3").tap("Seat round 1")
    party.send("DELETE", f"/sessions/{party.overview['tables'][0]['id']}/players/p1")
    shown = end_all(tab.tap("Start all tables")).text("stage")
    assert shown.index("Round 1 is over") < shown.index("Seat round 2") < shown.index("Needs you")
    assert tab.tap("Seat round 2").session["round"]["number"] == 2
