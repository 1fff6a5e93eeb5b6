"""Coming back to a seat, being kept out, and picking a team."""

import pytest
from playwright.sync_api import expect

from tests.dashboard.phone.inspection import inspect, listen
from tests.dashboard.phone.tables import NAMES, in_teams, points, remove, untimed


def test_a_leaver_gets_their_seat_back_and_someone_new_does_not(api, scan, pages):
    pages.allow("status of 401")
    table = api.table("aficionado-box")
    phone = scan(table).join("Mum")
    phone.add_seat("Tom")
    phone.award("Tom")
    phone.leave()
    phone.tap("uncover")
    phone.menu("open-add-seat")
    phone.join("Zoé")
    phone.menu("open-add-seat")
    expect(phone.page.locator("input[name=name]")).to_have_value("Tom")
    expect(phone.body).to_contain_text("seat is waiting")
    phone.join("tom")
    assert points(table) == {"Ana": 0, "Bo": 0, "Cléo": 0, "Mum": 0, "tom": 1, "Zoé": 0}

    for player in ("p4", "p6", "p5"):
        remove(table, player)
    phone.wait_for("join")
    phone.page.reload()
    phone.join("Tommy")
    assert points(table) == {"Ana": 0, "Bo": 0, "Cléo": 0, "Mum": 0, "Tommy": 1, "Zoé": 0}


@pytest.mark.parametrize("start", [False, True])
def test_an_erased_player_is_told_so_under_any_name(api, scan, pages, start):
    pages.allow("status of 40[13]")
    table = api.table("aficionado-box", start=start)
    phone = scan(table).join("Mum")
    phone.add_seat("Rude")
    remove(table, phone.player, erase=True)
    phone.tap("uncover")
    phone.menu("open-add-seat")
    for name in ("Player 5", "Rude", "Ruder"):
        phone.write("name", name)
        expect(phone.body).not_to_contain_text("seat is waiting")
        phone.tap("join")
        expect(phone.alerts).to_contain_text("The host erased a name from this phone")
    assert len([player for player in table.view()["players"] if player["state"] != "left"]) == 4


def test_a_late_guest_is_offered_the_teams_with_room(api, scan):
    table = in_teams(api, ("Reds", "Ana", "Bo", "Cy"), (NAMES[1], "Eve", "Fay"))
    table.control("start")
    phone = listen(scan(table))
    expect(phone.button("team")).to_have_text([NAMES[1]])
    expect(phone.page.locator("input[name=team_name]")).to_have_count(0)
    phone.tap("team")
    inspect(phone, "join")
    table.join("Gus")
    expect(phone.body).to_contain_text("Every team is full")
    phone.write("name", "Zoé")
    phone.tap("join")
    expect(phone.alerts).to_have_text("That team is full. Pick another.")
    phone.join("Zoé", team="Greens")
    assert [len(team["players"]) for team in table.view()["teams"]] == [3, 3, 1]


def test_a_mistake_is_pointed_at_in_its_own_field(api, scan, pages):
    pages.allow("status of 422")
    phone = listen(scan(in_teams(api)))
    team = phone.page.locator("input[name=team_name]")
    phone.write("name", "Zoé")

    def refused(action):
        team.fill("W" * 25)
        phone.tap(action)
        expect(phone.alerts).to_contain_text("A team’s name needs")
        expect(phone.page.locator("[aria-invalid]")).to_have_attribute("name", "team_name")
        expect(team).to_be_focused()

    refused("join")
    inspect(phone, "join")
    phone.join("Zoé", team="Reds")
    phone.tap("open-edit-seat")
    refused("save")


def test_edit_my_seat_shows_the_seat_as_it_is_and_undoes_no_change_of_the_host_s(api, scan):
    table = in_teams(api, ("Reds", "Ana", "Bo"))
    phone = scan(table, table.tokens["p1"])
    name, team = (phone.page.locator(f"input[name={field}]") for field in ("name", "team_name"))

    def move_to(team_name):
        api.send("PATCH", f"{table.path}/players/p1", {"team_name": team_name}, table.host_token)

    phone.tap("open-edit-seat")
    name.fill("Anna")
    team.fill("Pinks")
    phone.tap("back")
    move_to("Blues")
    phone.tap("open-edit-seat")
    expect(name).to_have_value("Ana")
    expect(team).to_have_value("Blues")
    name.fill("Annie")
    move_to("Greens")
    phone.tap("save")
    view = table.view()
    assert view["players"][0]["name"] == "Annie"
    assert {team["name"]: team["players"] for team in view["teams"]}["Greens"] == ["p1"]


def test_the_browser_s_back_closes_a_sheet_whose_marks_are_then_forgotten(api, scan):
    table = untimed(api, "affinity")
    phone = scan(table, table.tokens["p1"])
    phone.tap("open-joker")
    phone.tap("card")
    phone.page.go_back()
    phone.wait_for("compose")
    phone.tap("open-joker")
    expect(phone.page.locator("[aria-pressed=true]")).to_have_count(0)
    phone.tap("back")
    phone.menu("open-leave")
    phone.page.go_back()
    phone.wait_for("compose")
    phone.page.go_back()
    expect(phone.page).to_have_url("about:blank")
