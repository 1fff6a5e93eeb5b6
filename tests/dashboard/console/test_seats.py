"""Guests, seats, teams and children."""

import pytest

from gamenight_cli.bots.client import Refused
from tests.dashboard.console.host import host_move, remove
from tests.harness.api import PlayedTable


def names(tab):
    return [player["name"] for player in sorted(tab.session["players"], key=lambda p: p["seat"])]


def test_one_field_seats_many_guests(tab):
    tab.tap("Play Affinity").tap("Add", names=" Ana ,Mary Jo;; 李，Zoé,")
    assert names(tab) == ["Ana", "Mary Jo", "李", "Zoé"]


@pytest.mark.parametrize(("bad", "said"), [("ANA", "ANA is already here"), ("x" * 25, "1 to 24")])
def test_a_refused_name_and_those_after_it_go_back_into_the_field(tab, bad, said):
    tab.tap("Play Affinity").tap("Add", names=f"Ana, {bad}, Cy")
    assert names(tab) == ["Ana"]
    assert tab.refills == {"names": f"{bad}, Cy"}
    assert said in tab.notice


def test_typing_the_name_of_someone_who_left_brings_their_seat_back(tab, api):
    tab.tap("Play Aficionado").tap("Add", names="Ana, Ben, Cy, Di").tap("Start the game")
    remove(PlayedTable(api, tab.session["id"], tab.memory["evenings"][0]["token"]), "p2")
    seats = tab.settle().tap("Add", names="ben, Ed").session["players"]
    assert names(tab) == ["Ana", "Ben", "Cy", "Di", "Ed"]
    assert {seat["state"] for seat in seats} == {"playing"}


def test_seats_are_ordered_round_the_table(tab):
    tab.tap("Play Affinity").tap("Add", names="Ana, Ben, Cy")
    assert names(tab.tap("Move Cy up")) == ["Ana", "Cy", "Ben"]
    assert names(tab.tap("Move Ben down")) == ["Ben", "Ana", "Cy"]


def test_whoever_last_turned_off_the_tv_reads_first(tab):
    tab.tap("Play Aficionado").tap("Add", names="Ana, Ben, Cy")
    assert "Who last turned off the TV?" in tab.text()
    assert "Cy is choosing" in tab.tap("Cy").reloaded().tap("Start the game").text("stage")


def test_a_start_tapped_right_after_the_pick_obeys_it(tab):
    tab.tap("Play Aficionado").tap("Add", names="Ana, Ben, Cy")
    assert "Cy is choosing" in tab.post(tab.aim("Cy"), tab.aim("Start the game")).text("stage")


def test_a_first_reader_who_has_gone_is_not_asked_for(tab):
    tab.tap("Play Aficionado").tap("Add", names="Ana, Ben, Cy, Di").tap("Di")
    tab.tap("Edit Di").tap("Remove").tap("Yes, remove")
    assert "Ana is choosing" in tab.tap("Start the game").text("stage")


def test_teams_are_made_with_a_tap_or_named_by_hand(api, hosting):
    tab = hosting(
        api.table("aficionado", ["Ana", "Ben", "Cy", "Di"], start=False, options={"teams": True})
    )
    tab.tap("Owls: Ana").tap("Owls: Cy").tap("Edit Ben").tap("Save", team="Us").tap("Us: Di")
    teams = {
        team["name"]: list(team["players"]) for team in tab.tap("Start the game").session["teams"]
    }
    assert teams == {"Owls": ["p1", "p3"], "Us": ["p2", "p4"]}


def test_children_are_marked_in_a_family_game_only(api, hosting):
    assert "Child: Ana" not in hosting(api.table("affinity", ["Ana"], start=False)).buttons
    tab = hosting(api.table("affinity", ["Ana"], start=False, options={"family": True}))
    assert [tab.tap("Child: Ana").session["players"][0]["child"] for _ in "12"] == [True, False]


def test_a_seat_moves_to_a_new_phone(api, hosting):
    table = api.table("affinity", ["Ana", "Ben", "Cy"])
    shown = hosting(table).tap("Edit Ben").tap("Move to a new phone").text("sheet")
    token = shown.partition(f"/play/{table.view()['code']}#token=")[2].split()[0]
    assert api.get(table.path, token)["you"]["player"] == "p2"
    with pytest.raises(Refused) as old_phone:
        table.view("p2")
    assert old_phone.value.status == 401


def test_a_removed_player_can_be_brought_back(api, hosting):
    tab = hosting(api.table("aficionado", ["Ana", "Ben", "Cy", "Di"]))
    assert tab.tap("Edit Di").tap("Remove").session["players"][3]["state"] == "playing"
    assert tab.tap("Yes, remove").session["players"][3]["state"] == "left"
    assert tab.tap("Edit Di").tap("Bring back").session["players"][3]["state"] == "playing"


def test_an_update_redraws_no_field(api, hosting):
    table = api.table("affinity", start=False)
    tab = hosting(table).tap("Change the rules")
    table.join("Late")
    assert tab.settle().redrawn.keys() == {"stage", "side"}


def test_a_tap_on_someone_who_has_just_left_the_lobby_says_so(api, hosting):
    table = api.table("affinity", ["Ana"], start=False)
    tab = hosting(table)
    late = tab.aim("Edit Ana")
    api.send("DELETE", f"{table.path}/players/p1", None, table.host_token)
    assert "no longer here" in tab.post(late).text("notice")


def test_the_seats_show_whom_the_table_waits_for(api, hosting):
    table = api.table("affinity", ["Ana", "Ben", "Cy"])
    hand = table.view("p2")["you"]["hand"]
    table.move("p2", "compose", **{part: cards[0]["id"] for part, cards in hand.items()})
    assert "Ana Still building ⋯ 2 Ben ⋯ 3 Cy Still building" in hosting(table).text("side")


@pytest.mark.parametrize(
    ("meanwhile", "said"),
    [
        (lambda table: table.control("end"), "the game is over"),
        (lambda table: table.join("Ninth"), "the table is full"),
        (lambda table: (remove(table, "p2"), table.join("ANA")), "another has their name"),
    ],
)
def test_bring_back_is_not_offered_where_it_would_be_refused(api, hosting, meanwhile, said):
    table = api.table("affinity", 8)
    remove(table, "p1")
    meanwhile(table)
    tab = hosting(table).tap("Edit Ana")
    assert (said in tab.text("sheet"), "Bring back" in tab.buttons) == (True, False)
    with pytest.raises(Refused):
        api.post(f"{table.path}/players/p1/token", None, table.host_token)


def test_a_table_that_is_closed_or_full_offers_no_seat(api, hosting):
    def offers(tab):
        return "Add" in tab.buttons, "Join as a player" in tab.text()

    tab = hosting(api.table("affinity", 7, start=False))
    assert offers(tab.tap("Close to new players")) == (False, False)
    assert offers(tab.tap("Open to new players")) == (True, True)
    assert offers(tab.tap("Add", names="Eighth")) == (False, False)
    assert "This table is full." in tab.text("entry")


def test_the_seat_form_saves_only_what_was_edited_and_opens_afresh(api, hosting):
    table = api.table("aficionado", ["Ana"], start=False, options={"teams": True})
    tab = hosting(table).tap("Edit Ana")
    api.send("PATCH", f"{table.path}/players/p1", {"team_name": "Us"}, table.tokens["p1"])
    tab.settle().tap("Save", name="Anna")
    assert tab.tap("Edit Anna").fields() == {"name": "Anna", "team": "Us"}
    assert (len(tab.tap("Save").sent), tab.text("sheet")) == (1, "")


def test_a_bad_team_name_is_blamed_on_the_team(api, hosting):
    tab = hosting(api.table("aficionado", ["Ana"], start=False, options={"teams": True}))
    assert "That team name" in tab.tap("Edit Ana").tap("Save", team="x" * 25).notice


@pytest.mark.parametrize("has_left", [False, True])
@pytest.mark.parametrize("is_over", [False, True])
def test_any_name_is_erased_after_a_warning(api, hosting, has_left, is_over):
    table = api.table("aficionado-box", ["Ana", "Rude", "Cy", "Di"])
    host_move(table, "award", player="p2")
    remove(table, *["p2"] * has_left)
    table.control("end" if is_over else "pause")
    tab = hosting(table).tap("Edit Rude").tap("Erase name: Rude")
    assert ("can’t be undone" in tab.text("sheet"), tab.sent) == (True, [])
    tab.tap("Yes, erase it")
    assert "Rude" not in str([tab.regions, tab.memory, table.events()])
    assert "Player 2 (left) 1 / 7" in tab.text("stage")


def test_someone_who_left_before_the_rematch_is_erased_from_that_game_s_recap(api, hosting):
    table = api.table("aficionado-box", ["Ana", "Rude", "Cy", "Di"])
    remove(table, "p2")
    table.control("end")
    tab = hosting(table).tap("Play again").tap("Aficionado (box) Recap 1")
    shown = tab.tap("Erase name: Rude").tap("Yes, erase it").text()
    assert ("Rude" in shown, "Player 2" in shown) == (False, True)
