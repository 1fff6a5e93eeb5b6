"""A table with no host sets up its own lobby."""

import json

from playwright.sync_api import expect

from tests.dashboard.phone.inspection import inspect, listen
from tests.dashboard.phone.tables import NAMES, upload
from tests.harness.phone import PARTS


def facts(phone):
    return phone.page.locator(".tag.rule")


def test_a_player_changes_the_rules_the_deck_and_the_game_and_each_game_keeps_its_own(
    api, scan, pages
):
    pages.allow("status of 422")
    cards = [{part: f"{part} {number}" for part in PARTS} for number in range(12)]
    deck = upload(api, "affinity", cards)
    table = api.table("affinity", start=False, shared_controls=True, deck=deck)
    phone = listen(scan(table, table.tokens["p1"]))
    expect(facts(phone)).to_have_text(["Harmony needs 10", "Discord needs 10", "Cards: Ours"])
    phone.tap("open-rules")
    phone.tick("family")
    phone.tick("spice")
    phone.select("harmony_goal", 30)
    phone.select("compose_seconds", "null")
    phone.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    phone.select("discord_goal", 1)
    expect(phone.alerts).to_contain_text("Discord would win at once")
    expect(phone.alerts).to_be_in_viewport()
    expect(phone.page.locator("select[name=discord_goal]")).to_have_value("10")
    inspect(phone, "rules")
    phone.select("deck", "affinity-en")
    assert table.view()["deck"] == "affinity-en"
    phone.select("deck", deck)
    phone.tap("back")

    phone.tap("open-other-game")
    phone.tap("switch-game", game="aficionado")
    phone.tap("open-rules")
    phone.select("answers", "typed")
    expect(phone.page.locator("select[name=answer_seconds]")).to_have_value("45")
    phone.select("answer_seconds", 20)
    phone.tap("reset-rules")
    phone.select("answers", "typed")
    assert table.view()["options"]["answer_seconds"] == 45
    phone.tap("back")
    phone.tap("open-other-game")
    phone.tap("switch-game", game="affinity")
    expect(facts(phone)).to_have_text(
        ["Harmony needs 30", "Discord needs 10", "Family", "Expert +1", "Cards: Ours"]
    )
    inspect(phone, "lobby")
    assert table.view()["options"]["compose_seconds"] is None


def test_a_player_at_a_host_s_table_sees_the_rules_but_cannot_change_them(api, scan):
    table = api.table("aficionado-box", start=False, options={"target": None, "teams": True})
    phone = scan(table, table.tokens["p1"])
    expect(facts(phone)).to_have_text(["Just for fun", "In teams"])
    expect(phone.button("open-rules").or_(phone.button("open-other-game"))).to_have_count(0)


def test_nine_players_are_offered_only_a_game_that_seats_them(api, scan):
    table = api.table("aficionado", NAMES[:9], shared_controls=True)
    phone = scan(table, table.tokens["p1"])
    table.control("end")
    phone.wait_for("finished")
    expect(phone.button("open-other-game")).to_have_count(0)
    table.control("rematch", game="affinity")
    expect(phone.body).to_contain_text("too many players")
    phone.tap("open-other-game")
    phone.tap("switch-game", game="aficionado")
    phone.start()
    phone.wait_for("choose")


def test_a_lobby_is_drawn_from_the_view_of_a_replica_that_is_still_on_release_1_0(api, scan):
    table = api.table("affinity", start=False, shared_controls=True)
    phone, view = scan(table, table.tokens["p1"]), table.view("p1")
    del view["other_games"], view["paused_by"]
    message = f"event: state\ndata: {json.dumps(view)}\n\n"
    phone.page.route(
        "**/stream?*", lambda route: route.fulfill(body=message, content_type="text/event-stream")
    )
    phone.page.reload()
    expect(phone.button("open-rules")).to_be_visible()
    expect(phone.button("open-other-game")).to_have_count(0)
