"""Seats that are shared, moved, taken late, left, and carried to the next game."""

from playwright.sync_api import expect

from tests.dashboard.phone.inspection import inspect, listen
from tests.dashboard.phone.tables import compose, logged, points, read_riddle, untimed


def test_a_child_shares_a_phone_and_the_cover_hides_each_hand(api, scan):
    table = untimed(api, "affinity", 1, start=False, options={"family": True})
    phone = listen(scan(table)).join("Mum")
    phone.menu("open-add-seat")
    inspect(phone, "add-seat")
    phone.join("Tom", child=True)
    expect(phone.seat).to_have_text("Mum")
    phone.switch_seat("Tom")
    table.control("start")
    phone.swap((0, 8))
    phone.pick((1,))
    toms = phone.button("card").all_text_contents()
    inspect(phone, "compose")
    expect(phone.button("switch-seat", "Mum")).to_contain_text("their turn")

    phone.tap("switch-seat", "Mum")
    inspect(phone, "cover")
    phone.page.reload()
    phone.wait_for("cover")
    assert not phone.page.locator(".card, .emotion-card").count()
    phone.tap("uncover")
    phone.wait_for("compose")
    assert not set(toms) & set(phone.button("card").all_text_contents())
    expect(phone.button("open-swap")).to_have_count(0)
    phone.compose()

    phone.switch_seat("Tom")
    expect(phone.page.locator(".card[aria-pressed=true]")).to_have_text([toms[1]])
    assert table.view()["board"]["jokers"] == 3
    assert len(logged(table, "swap")) == 1


def test_seven_seats_on_one_phone_stay_within_six_connections(api, scan):
    table = untimed(api, "aficionado", 1, start=False)
    phone = scan(table).join("A")
    for name in "BCDEFG":
        phone.tap("open-add-seat")
        phone.join(name)
    table.control("start")
    read_riddle(table)
    phone.tap("buzz-for", "C")
    view = table.wait_for(lambda view: view["board"]["floor"])
    assert view["board"]["floor"] == view["players"][3]["id"]
    api.send("DELETE", f"{table.path}/players/{view['players'][-1]['id']}", token=table.host_token)
    expect(phone.page.locator(".seat bdi")).to_have_text(list("ABCDEF"))


def test_a_seat_moves_to_a_new_phone(api, scan, pages):
    pages.allow("status of 401")
    table = untimed(api, "affinity", 2, start=False)
    old = scan(table).join("Zoé")
    table.control("start")
    old.wait_for("compose")
    hand = old.button("card").all_text_contents()
    moved = api.send("POST", f"{table.path}/players/{old.player}/token", token=table.host_token)
    new = scan(table, moved["token"])
    expect(new.button("card")).to_have_text(hand)
    assert new.page.url.endswith(f"/play/{table.view()['code']}")
    new.compose()
    old.wait_for("join")
    expect(old.alerts).to_contain_text("Zoé no longer plays on this phone")

    new.page.goto(f"{new.page.url}#token={next(iter(table.tokens.values()))}")
    expect(new.title).to_have_text("Pass the phone to Ana")
    old.page.goto(f"{old.page.url}#token=spent")
    expect(old.alerts).to_contain_text("That link no longer works")


def test_a_late_guest_waits_for_the_next_round(api, scan):
    table = untimed(api, "affinity")
    phone = listen(scan(table)).join("Zoé")
    compose(table, *table.tokens)
    inspect(phone, "late")
    table.play(until=lambda view: view["board"]["round"] == 2)
    phone.compose()
    assert phone.player in table.view()["board"]["composed"]


def test_the_game_goes_on_when_the_reader_leaves_and_the_scores_add_up(api, scan):
    table = untimed(api, "aficionado", 4, options={"target": 2})
    reader, bo = (scan(table, token) for token in list(table.tokens.values())[:2])
    reader.choose()
    reader.read([1])
    late = scan(table).join("Zoé")
    reader.leave()
    bo.choose()
    bo.read()
    late.buzz()
    late.wait_for("speak")
    bo.judge(correct=True)
    late.choose()
    late.read()
    bo.pass_()
    expect(bo.title).to_have_text("You’re out until the next riddle")
    late.award("Cléo")
    shown = bo.page.locator(".scores li")
    expect(shown.filter(has_text="1")).to_have_text(["Cléo 1", "Zoé 1"])
    assert sum(points(table).values()) == 2


def test_a_phone_follows_rematches_even_those_it_slept_through(api, scan, pages, stack):
    table = untimed(api, "affinity", 2, start=False)
    phone = scan(table).join("Zoé")

    def rematch(game):
        table.control("start")
        table.control("end")
        table.id = table.control("rematch", game=game)["id"]

    rematch("aficionado")
    expect(phone.body).to_contain_text("Aficionado")
    phone.page.goto("about:blank")
    rematch("aficionado")
    rematch("affinity")
    table.control("start")
    phone.page.goto(f"{stack.url}/play")
    phone.tap("return")
    phone.wait_for("compose")
    expect(phone.seat).to_have_text("Zoé")

    pages.allow("status of 404")
    api.send("DELETE", table.path, token=table.host_token)
    expect(phone.alerts).to_contain_text("That game isn’t here")


def test_a_guest_who_comes_after_the_end_can_join_the_rematch(api, scan):
    table = untimed(api, "affinity")
    table.control("end")
    phone = listen(scan(table))
    inspect(phone, "over")
    table.control("rematch")
    phone.join("Zoé").wait_for("lobby")


def test_each_seat_keeps_its_own_guest_from_table_to_table(api, scan, stack):
    first, second = (untimed(api, "affinity", 0, start=False) for _ in range(2))
    phone = scan(first)
    joins = []
    phone.page.on("request", lambda sent: sent.url.endswith("/players") and joins.append(sent))
    phone.join("Mum").add_seat("Tom")
    phone.page.goto(f"{stack.url}/play/{second.view()['code']}")
    expect(phone.page.locator("input[name=name]")).to_have_value("Mum")
    phone.join("Mother").add_seat("tom")
    mum, tom, mother, tom_again = (sent.post_data_json["guest"] for sent in joins)
    assert mum == mother != tom == tom_again


def test_controls_show_only_to_those_who_may_use_them(api, scan):
    table = untimed(api, "aficionado", options={"buzz_seconds": 600})
    player = scan(table, next(iter(table.tokens.values())))
    player.tap("open-menu")
    player.wait_for("menu")
    expect(player.button("pause")).to_have_count(0)

    host = listen(scan(table, table.host_token))
    host.menu("lock")
    assert table.view()["locked"]
    read_riddle(table)
    before = table.view()["deadline"]
    host.wait_for("buzzer")
    expect(host.body).to_have_attribute("data-version", str(table.view()["version"]))
    host.menu("extend")
    assert table.view()["deadline"] > before
    host.menu("skip")
    host.tap("open-menu")
    host.tap("open-overrule")
    inspect(host, "overrule")
    host.tap("overrule", "Bo")
    assert points(table)["Bo"] == 1
    host.overrule(winner=None)
    assert points(table)["Bo"] == 0
    host.menu("open-end")
    inspect(host, "end")
    host.tap("end")
    assert table.view()["result"]["outcome"] == "stopped"


def test_a_player_may_choose_another_language_than_the_table_s(api, scan):
    phone = scan(untimed(api, "affinity", start=False, language="fr"))
    expect(phone.title).to_have_text("Rejoindre Affinity")
    phone.tap("language", "English")
    phone.page.reload()
    phone.wait_for("join")
    expect(phone.title).to_have_text("Join Affinity")
    expect(phone.page.locator("html")).to_have_attribute("lang", "en")


def test_a_table_that_runs_itself_is_told_what_it_lacks_and_when_it_has_it(api, scan):
    table = untimed(api, "aficionado", 1, start=False, shared_controls=True)
    phone = scan(table).join("Zoé")
    expect(phone.body).to_contain_text("needs more players")
    table.join("Cy")
    table.control("start")
    api.send("DELETE", f"{table.path}/players/p1", token=table.host_token)
    expect(phone.body).to_contain_text("Someone needs to join")
    table.join("Di")
    expect(phone.body).to_contain_text("enough players again")
