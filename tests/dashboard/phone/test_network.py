"""Reloads, dead networks and lost replies."""

import re

from playwright.sync_api import expect

from tests.dashboard.phone.tables import compose, logged, points, read_riddle, untimed
from tests.harness.browser import on_lan
from tests.harness.waiting import wait_for


def lose_first_reply(route):
    route.fetch()
    route.abort()


def test_a_reload_keeps_the_seat_and_the_half_made_sentence(api, scan):
    table = untimed(api, "affinity", 2, start=False)
    phone = scan(table).join("Zoé")
    table.control("start")
    phone.pick((2, 1))
    picked = phone.page.locator(".card[aria-pressed=true]")
    before = picked.all_text_contents()
    phone.page.reload()
    expect(phone.seat).to_have_text("Zoé")
    expect(picked).to_have_text(before)
    phone.tap("card", part="end")
    phone.tap("check")
    phone.tap("compose")
    expect(phone.page.locator(".sentence")).to_contain_text(" ".join(before))
    assert len(table.view()["players"]) == 3


def test_an_update_wipes_neither_picked_cards_nor_typed_text(api, scan):
    table = untimed(api, "affinity", start=False)
    phone = scan(table)
    name = phone.page.locator("input[name=name]")
    name.press_sequentially("Zé")
    name.press("ArrowLeft")
    table.join("Dev")
    expect(phone.body).to_have_attribute("data-version", str(table.view()["version"]))
    phone.page.keyboard.type("o")
    phone.page.keyboard.press("Enter")
    expect(phone.seat).to_have_text("Zoé")

    table.control("start")
    phone.pick()
    compose(table, *table.tokens)
    table.control("pause")
    phone.wait_for("paused")
    table.control("resume")
    expect(phone.page.locator(".card[aria-pressed=true]")).to_have_count(3)


def test_a_move_made_offline_lands_once_the_network_is_back(api, scan, pages):
    pages.allow("ERR_INTERNET_DISCONNECTED")
    table = untimed(api, "affinity")
    me, *others = table.tokens
    phone = scan(table, table.tokens[me])
    phone.pick()
    phone.tap("check")
    phone.page.context.set_offline(True)
    expect(phone.alerts).to_have_text("Offline. Reconnecting…")
    phone.button("compose").click()
    compose(table, *others)
    phone.page.context.set_offline(False)
    phone.wait_for("guess")
    expect(phone.alerts).to_have_count(0)
    assert len(logged(table, "compose")) == 3


def test_a_write_whose_reply_is_lost_acts_once(api, scan, pages):
    pages.allow("ERR_FAILED")
    table = untimed(api, "aficionado", 2, start=False)
    phone = scan(table)
    phone.page.route("**/players", lose_first_reply, times=1)
    phone.join("Zoé")
    table.control("start", first=phone.player)
    phone.choose()
    phone.page.route("**/moves", lose_first_reply, times=1)
    phone.hint("A proverb")
    assert table.view()["board"]["hints"] == ["A proverb"]
    assert len(table.view()["players"]) == 3


def test_a_join_cut_short_by_a_reload_wins_the_same_seat(api, scan, pages):
    pages.allow("ERR_FAILED")
    table = untimed(api, "affinity", 2, start=False)
    phone = scan(table)
    phone.page.route("**/players", lose_first_reply)
    phone.write("name", "Zoé")
    with phone.page.expect_event("requestfailed"):
        phone.button("join").click()
    phone.page.reload()
    phone.page.unroute_all(behavior="ignoreErrors")
    phone.tap("join")
    expect(phone.seat).to_have_text("Zoé")
    assert len(table.view()["players"]) == 3


def test_a_late_tap_does_not_land_on_the_next_riddle(api, scan, pages):
    pages.allow("status of 409")
    table = untimed(api, "aficionado")
    reader, me, _ = table.tokens
    phone = scan(table, table.tokens[me])
    read_riddle(table)
    held = []
    phone.page.route("**/moves", lambda route: held.append(route))
    phone.button("buzz").click()
    wait_for(lambda: phone.page.title() and held, "the buzz")
    table.move(reader, "give_up")
    read_riddle(table)
    phone.page.unroute("**/moves")
    expect(phone.alerts).to_have_text("Too late: the game has moved on.")
    assert table.view()["board"]["floor"] is None


def test_a_silent_stream_is_opened_again(api, scan):
    table = untimed(api, "affinity")
    phone = scan(table, table.host_token)
    phone.page.clock.install()
    phone.page.reload()
    phone.wait_for("composed")
    with phone.page.expect_request("**/stream?*"):
        phone.page.clock.fast_forward(21_000)
    table.control("pause")
    phone.wait_for("paused")


def test_a_locked_screen_frees_its_connection_and_catches_up_on_waking(api, scan):
    table = untimed(api, "affinity")
    phone = scan(table, table.host_token)
    phone.wait_for("composed")
    hide = """hidden => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    with phone.page.expect_event("requestfailed", lambda cut: "/stream" in cut.url):
        phone.page.evaluate(hide, True)
    table.control("pause")
    phone.page.evaluate(hide, False)
    phone.wait_for("paused")


def test_a_phone_that_is_refused_storage_still_plays(api, scan):
    phone = scan(untimed(api, "affinity", start=False))
    phone.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('Full'); }")
    phone.page.reload()
    phone.join("Mum").add_seat("Tom")
    expect(phone.page.locator(".seat bdi")).to_have_text(["Mum", "Tom"])


def test_a_proxy_s_error_page_costs_no_seat(api, scan, pages):
    pages.allow("status of 404")
    table = untimed(api, "affinity", start=False)
    phone = scan(table).join("Zoé")
    phone.page.route("**/stream?*", lambda route: route.fulfill(status=404, body="No route"))
    phone.page.reload()
    expect(phone.alerts).to_have_text("Offline. Reconnecting…")
    phone.page.unroute("**/stream?*")
    expect(phone.seat).to_have_text("Zoé")


def test_the_countdown_ignores_the_phone_s_own_clock(api, scan):
    table = untimed(api, "affinity", options={"compose_seconds": 3600})
    phone = scan(table, table.host_token)
    phone.page.clock.set_system_time("2001-01-01T00:00:00Z")
    phone.page.reload()
    expect(phone.page.get_by_role("timer")).to_have_text(re.compile(r"^(5\d|60):\d\d$"))


def test_a_phone_plays_under_a_sub_path_outside_a_secure_context(launcher, connect, scan):
    server = launcher.role("serve", env={"GAMENIGHT_PUBLIC_URL": "http://party.test/party"})
    table = untimed(connect(f"{server.url}/party"), "aficionado", 2, start=False)
    phone = scan(table, root=f"{on_lan(server.url)}/party")
    assert phone.page.evaluate("isSecureContext") is False
    phone.join("Zoé")
    table.control("start", first=phone.player)
    phone.choose()
    phone.read()
    phone.award("Bo")
    assert points(table) == {"Ana": 0, "Bo": 1, "Zoé": 0}
    assert "/party/play/" in phone.page.url
    phone.page.close()


def test_a_tap_made_offline_holds_up_only_its_own_action(api, scan, pages):
    pages.allow("ERR_INTERNET_DISCONNECTED")
    table = untimed(api, "affinity", shared_controls=True)
    phone = scan(table, table.tokens["p1"])
    phone.pick()
    phone.tap("check")
    phone.page.context.set_offline(True)
    phone.button("compose").click()
    expect(phone.button("compose")).to_be_disabled()
    phone.button("open-menu").click()
    phone.button("lock").click()
    expect(phone.button("lock")).to_be_disabled()
    phone.button("open-edit-seat").click()
    phone.page.context.set_offline(False)
    table.wait_for(lambda view: view["locked"] and view["board"]["composed"] == ["p1"])
    expect(phone.body).to_have_attribute("aria-busy", "false")
    assert phone.screen == "edit-seat"


def test_a_proxy_s_404_in_json_is_not_taken_for_the_page_s_words(api, scan, pages):
    pages.allow("status of 404")
    phone = scan(untimed(api, "affinity", start=False))
    phone.page.route(
        "**/en.json", lambda route: route.fulfill(status=404, json={"message": "No"}), times=1
    )
    phone.page.reload()
    expect(phone.title).to_have_text("Join Affinity")
