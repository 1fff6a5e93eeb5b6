"""A guest's phone, from table to table."""

import re

from playwright.sync_api import expect

from tests.dashboard.phone.inspection import inspect, listen
from tests.dashboard.phone.nights import guest_named, names, qr_code, seat, win
from tests.dashboard.phone.tables import NAMES, remove, upload
from tests.dashboard.phone.test_network import lose_first_reply
from tests.dashboard.phone.test_secrets import SECRET, SIGHTINGS, assert_covered, seen
from tests.harness.night import HostedNight
from tests.harness.phone import PARTS

BOX = "aficionado-box"


def test_one_scan_leads_through_each_round_to_the_final_rank(night, come, pages):
    pages.allow("status of 404")
    for name in NAMES[:3]:
        night.arrive(name)
    phone = listen(come(night))
    inspect(phone, "arrive")
    asked = []
    phone.page.on("request", lambda request: asked.append(request.url))
    inspect(phone.arrive("Zoé"), "waiting")

    phone.wait_for_table(seat(night, "affinity").id)
    expect(phone.title).to_have_text(re.compile("^Go to Table 1, with .+, .+ and .+"))
    assert sorted(phone.title.locator("bdi").all_text_contents()) == sorted(["Table 1", *NAMES[:3]])
    inspect(phone, "lobby")
    table = seat(night, BOX, options={"target": 2})
    phone.wait_for_table(table.id)
    night.control("start")
    win(table, NAMES[0], "Zoé", NAMES[0])
    expect(phone.rank).to_have_text("#2")
    expect(phone.league_rank).to_have_count(0)
    inspect(phone, "finished")

    table = seat(night, "affinity")
    night.control("start")
    phone.wait_for_table(table.id).compose()
    assert table.view()["board"]["composed"] == [phone.player]
    night.control("finish")
    expect(phone.night_bar).not_to_contain_text("Round")
    assert phone.screen == "composed"
    night.control("end")
    inspect(phone, "final")
    expect(phone.title).to_have_text("You finished #2")
    assert phone.page.url.endswith(f"/play/{night.code}")
    followed = {url.split(night.path)[1] for url in asked if night.path in url}
    assert followed <= {"/guests", "/guests/g4", "/guests/g4/stream"}


def test_sitting_out_gives_up_a_lobby_s_seat_but_not_a_game_s(night, come, pages):
    pages.allow("status of 401")
    night.crowd(3)
    phone = listen(come(night)).arrive("Zoé")
    table = seat(night, BOX)
    phone.wait_for_table(table.id).sit_out()
    inspect(phone, "resting")
    expect(phone.alerts).to_have_count(0)
    assert len(table.view()["players"]) == 3
    phone.come_back()
    phone.wait_for_table(table.id)

    night.control("start")
    phone.tap("open-menu")
    expect(phone.body).to_contain_text("You keep your seat in this game")
    phone.sit_out()
    expect(phone.button("come-back")).to_be_visible()
    inspect(phone, "menu")
    guest = guest_named(night, "Zoé")
    assert (guest["resting"], guest["table"]) == (True, table.id)
    phone.tap("back")
    night.control("end")
    phone.wait_for("finished")
    table = seat(night, BOX)
    phone.wait_for("resting")
    phone.come_back()
    phone.wait_for_table(table.id)


def test_a_latecomer_is_shown_to_a_game_with_room_or_told_to_wait(night, come, pages):
    pages.allow("status of 401")
    night.crowd(3)
    table = seat(night, BOX)
    night.control("start")
    phone = listen(come(night)).arrive("Zoé")
    directions = phone.page.locator(".banner.directions")
    expect(directions).to_contain_text("Go to Table 1, with Visitor")
    inspect(phone, phone.screen)
    phone.dismiss()
    expect(directions).to_have_count(0)

    remove(table, phone.player)
    expect(phone.alerts).to_have_text("You no longer have a seat at that table.")
    inspect(phone, "next-round")
    night.control("end")
    table = seat(night, BOX)
    night.control("start")
    player = phone.wait_for_table(table.id).player
    phone.leave()
    expect(phone.button("rejoin")).to_have_text("Rejoin Table 1")
    inspect(phone, "next-round")
    phone.page.reload()
    phone.tap("rejoin")
    assert phone.wait_for_table(table.id).player == player
    phone.leave()
    expect(phone.button("rejoin")).to_be_visible()
    night.control("end")
    phone.wait_for("waiting")
    expect(phone.button("rejoin")).to_have_count(0)


def test_announcements_and_the_round_s_clock_stay_out_of_the_game_s_way(api, come):
    night = HostedNight(api, "Soirée " * 8, language="fr")
    night.crowd(2)
    phone = listen(come(night)).arrive("Zoé")
    expect(phone.page.locator("html")).to_have_attribute("lang", "fr")
    text = ("<b>Pizza</b> " + "W" * 30 + " au bar ! " * 20)[:200]
    night.control("announce", text=text)
    expect(phone.announcement).to_have_text(text)
    inspect(phone, "waiting")
    table = seat(night, "affinity", minutes=10)
    expect(phone.round_clock).to_have_text("encore 10 min")
    night.control("start")
    phone.wait_for_table(table.id).pick()
    expect(phone.page.locator("html")).to_have_attribute("lang", "fr")
    inspect(phone, "compose")
    phone.dismiss()

    phone.page.clock.install()
    phone.page.reload()
    phone.wait_for("compose")
    expect(phone.round_clock).to_be_visible()
    expect(phone.announcement.or_(phone.page.get_by_role("timer"))).to_have_count(0)
    night.control("announce", text="Au bar")
    expect(phone.announcement).to_have_text("Au bar")
    night.control("announce", text=text)
    expect(phone.announcement).to_have_text(text)
    phone.page.route("**/guests/*/stream", lambda route: None)
    phone.page.clock.fast_forward("10:00")
    expect(phone.round_clock).to_have_text("Temps écoulé")


def test_a_new_name_is_the_guest_s_at_every_table(night, come, pages):
    pages.allow("status of 409")
    night.crowd(2)
    phone = listen(come(night)).arrive("Zoé")
    phone.rename("Visitor 1")
    expect(phone.alerts).to_contain_text("Another guest has that name")
    inspect(phone, "rename")
    phone.wait_for_table(seat(night, BOX).id).rename("Zaza")
    expect(phone.seat).to_have_text("Zaza")
    assert names(night) == ["Visitor 1", "Visitor 2", "Zaza"]
    phone.tap("open-menu")
    expect(phone.button("open-edit-seat")).to_have_count(0)


def test_a_guest_joins_a_table_of_the_night_as_themselves(night, come, stack):
    table = night.table(BOX, start=False, name="Attic", options={"target": 1})
    phone = listen(come(night)).arrive("Zoé")
    phone.page.goto(f"{stack.url}/play/{table.view()['code']}#id={table.id}")
    expect(phone.button("join")).to_have_text("Join as Zoé")
    inspect(listen(phone), "join")
    phone.tap("join")
    phone.wait_for("lobby")
    assert guest_named(night, "Zoé")["table"] == table.id
    table.control("start", first="p1")
    win(table, "Zoé")
    expect(phone.rank).to_have_text("#1")
    assert phone.screen == "finished"
    assert names(night) == ["Ana", "Bo", "Cléo", "Zoé"]
    phone.wait_for_table(seat(night, BOX).id)


def test_a_scanned_table_holds_the_phone_until_its_own_game_starts(night, come, stack):
    night.crowd(2)
    phone = come(night).arrive("Zoé")
    own = seat(night, BOX)
    other = night.table(BOX, [], start=False)
    phone.page.goto(f"{stack.url}/play/{other.view()['code']}#id={other.id}")
    expect(phone.body).to_contain_text("You already have a seat at Table 1.")
    phone.wait_for_table(other.id).wait_for("join")
    night.control("start")
    phone.wait_for_table(own.id)


def test_a_phone_that_came_by_a_table_keeps_its_seat_on_scanning_the_night(
    night, scan, stack, pages
):
    pages.allow("status of 401")
    table = night.table("affinity", 2, start=False)
    phone = scan(table).join("Zoé")
    table.control("start")
    expect(phone.night_bar).to_be_visible()
    phone.page.goto(qr_code(stack, night))
    phone.wait_for_table(table.id).compose()
    assert names(night) == ["Ana", "Bo", "Zoé"]


def test_a_phone_that_came_by_a_round_s_table_follows_the_next_round(night, scan, pages):
    pages.allow("status of 401|ERR_FAILED")
    night.crowd(3)
    table = seat(night, "affinity")
    night.control("start")
    phone = scan(table)
    phone.page.route("**/guests", lose_first_reply, times=1)
    phone.join("Zoé")
    expect(phone.night_bar).to_contain_text("Round 1")
    expect(phone.title).to_have_text("You’re in this game! You play from the next deal.")
    night.control("end")
    expect(phone.body).to_contain_text("there’s nothing more to scan")
    expect(phone.rank).to_have_count(0)
    phone.wait_for_table(seat(night, BOX).id).wait_for("lobby")
    assert names(night)[3:] == ["Zoé"]
    assert ("Zoé", 1, 0, 0) in night.standings()
    night.control("finish")
    expect(phone.title).to_have_text("Thanks for coming!")
    expect(phone.rank).to_have_count(0)


def test_a_phone_whose_claim_is_refused_plays_on_and_is_promised_no_round(night, scan, pages):
    pages.allow("status of 409")
    night.table(BOX, ["Zoé"], start=False)
    table = night.table(BOX, start=False)
    phone = scan(table)
    with phone.page.expect_response("**/guests") as claim:
        phone.join("Zoé")
    assert claim.value.status == 409
    table.control("start")
    table.control("end")
    expect(phone.body).to_contain_text("For a new round, ask the host for your link.")
    expect(phone.alerts).to_have_count(0)


def test_a_night_with_no_round_leaves_a_shared_phone_at_its_table(night, scan, pages):
    pages.allow("status of 401")
    table = night.table(BOX, start=False)
    phone = scan(table).join("Mum")
    expect(phone.night_bar).to_be_visible()
    mum = phone.player
    phone.add_seat("Tom")
    table.control("start")
    phone.switch_seat("Mum")
    phone.leave()
    phone.switch_seat("Tom")
    phone.add_seat("Mum")
    assert phone.player == mum
    assert names(night)[3:] == ["Mum", "Tom"]

    table.control("end")
    phone.look_at("finished")
    phone.page.reload()
    phone.look_at("finished")
    expect(phone.body).to_contain_text("you’ll be in the next game too")
    expect(phone.button("sit-out")).to_have_count(0)
    phone.wait_for_table(table.control("rematch")["id"]).look_at("lobby")
    assert phone.page.url.endswith(f"/play/{table.view()['code']}")


def test_a_shared_phone_is_covered_at_its_next_table(api, night, come):
    cards = [{part: f"{SECRET} {part} {number}" for part in PARTS} for number in range(20)]
    deck = upload(api, "affinity", cards)
    night.crowd(2)
    phone = come(night)
    phone.page.add_init_script(path=SIGHTINGS)
    phone.page.reload()
    phone.arrive("Mum").wait_for_table(seat(night, "affinity", deck=deck).id).add_seat("Tom")
    night.control("start")
    phone.pick()
    assert SECRET in seen(phone)
    night.control("end")
    expect(phone.body).to_contain_text("A new round may seat Tom away from this phone")
    seen(phone)
    table = seat(night, "affinity", deck=deck)
    night.control("start")
    phone.wait_for_table(table.id)
    assert_covered(phone)
    expect(phone.title).to_have_text("Pass the phone to Mum")
    phone.compose()


def test_a_guest_picks_a_team_and_follows_a_round_s_rematch(night, come, pages):
    pages.allow("status of 404")
    night.crowd(3)
    phone = listen(come(night)).arrive("Zoé")
    table = seat(night, "aficionado", options={"teams": True})
    phone.wait_for_table(table.id).tap("open-edit-seat")
    inspect(phone, "edit-seat")
    expect(phone.page.locator("input[name=name]")).to_have_count(0)
    phone.write("team_name", "Reds")
    phone.tap("save")
    assert "Reds" in [team["name"] for team in table.view()["teams"]]
    table = seat(night, BOX)
    night.control("start")
    night.control("end")
    phone.wait_for_table(table.id).wait_for("finished")
    phone.wait_for_table(table.control("rematch")["id"]).wait_for("lobby")
