"""One phone keeps the score for a table that owns the printed game."""

from playwright.sync_api import expect

from tests.dashboard.phone.habits import DoubleTapPhone
from tests.dashboard.phone.inspection import inspect, listen
from tests.dashboard.phone.tables import NAMES, logged, points


def test_the_host_s_phone_keeps_affinity_s_score_and_corrects_a_mis_tap(api, scan):
    table = api.table("affinity-box", NAMES[:3], language="de", options={"harmony_goal": 2})
    phone = listen(scan(table, table.host_token))
    inspect(phone, "box-compose")
    phone.spend_joker()
    phone.ready()
    phone.record(emotion="sad", guess="sad")
    phone.record(emotion="creepy", guess="fun")
    expect(phone.page.locator(".track b")).to_have_text(["1/2", "1/10"])
    phone.tap("record-emotion", emotion="fun")
    inspect(phone, "record")

    phone.tap("open-overrule")
    inspect(phone, "overrule")
    phone.tap("overrule", emotion="creepy")
    phone.tap("record-guess", emotion="beautiful")
    inspect(phone, "finished")
    view = table.view()
    assert view["result"]["outcome"] == "victory"
    assert [view["board"][name] for name in ("harmony", "discord", "jokers")] == [2, 1, 2]
    assert (view["board"]["last"]["emotion"], view["board"]["last"]["guess"]) == (
        "fun",
        "beautiful",
    )


def test_a_full_table_of_aficionado_fits_one_phone(api, scan):
    table = api.table("aficionado-box", NAMES)
    phone = listen(scan(table, table.host_token))
    phone.award(NAMES[2])
    expect(phone.title).to_have_text(f"{NAMES[2]} reads a riddle")
    inspect(phone, "riddle")


def test_with_shared_controls_a_table_runs_itself_through_rematches(api, scan):
    options = {"target": 2}
    table = api.table("aficionado-box", 2, start=False, shared_controls=True, options=options)
    phone = scan(table, kind=DoubleTapPhone).join("Zoé")
    phone.start(first="Bo")
    phone.award("Ana")
    phone.give_up()
    phone.award("Bo")
    phone.overrule(winner="Zoé")
    expect(phone.title).to_contain_text("Zoé")
    phone.award("Ana")
    phone.wait_for("finished")
    assert points(table) == {"Ana": 2, "Bo": 0, "Zoé": 1}
    assert len(logged(table, "give_up")) == 1

    phone.tap("open-other-game")
    expect(phone.page.locator("[data-game]")).to_have_count(1)
    phone.tap("rematch", game="affinity-box")
    phone.wait_for("lobby")
    phone.start()
    phone.spend_joker()
    phone.ready()
    phone.record(emotion="fun", guess="fun")
    table.id = table.view()["rematch"]
    board = table.view()["board"]
    assert (board["harmony"], board["discord"], board["jokers"]) == (1, 0, 2)


def test_undo_takes_back_each_kind_of_tap_and_says_which(api, scan):
    table = api.table("affinity-box", options={"harmony_goal": 1, "compose_seconds": None})
    phone = listen(scan(table, table.host_token))
    phone.wait_for("box-compose")
    expect(phone.button("undo")).to_be_disabled()
    start = table.view()["board"]
    phone.spend_joker()
    phone.ready()
    for _ in range(3):
        phone.record(emotion="sad", guess="sad")
    inspect(phone, "finished")
    expect(phone.page.locator(".track b")).to_have_text(["Arrived!", "0/10"])
    phone.overrule(emotion="fun")

    spot = phone.button("undo").bounding_box()

    def undo(what):
        expect(phone.page.locator(".shield")).to_have_count(0)
        phone.page.touchscreen.tap(spot["x"] + 20, spot["y"] + spot["height"] - 20)
        expect(phone.alerts).to_have_text(f"Taken back: {what}.")

    undo("the correction")
    undo("Bo’s sentence")
    inspect(phone, "record")
    expect(phone.page.locator("[aria-pressed=true]")).to_have_count(0)
    phone.menu("pause")
    inspect(phone, "paused")
    undo("Ana’s sentence")
    phone.tap("resume")
    undo("Cléo’s sentence")
    undo("“Everyone is ready”")
    undo("a joker")
    assert table.view()["board"] == start
    expect(phone.button("undo")).to_be_disabled()


def test_an_undo_that_another_phone_overtakes_takes_nothing_back(api, scan, pages):
    pages.allow("status of 409")
    table = api.table("aficionado-box", shared_controls=True)
    phone = scan(table, table.tokens["p1"])
    phone.award("Bo")

    def overtake(route):
        table.move("p2", "award", player="p3")
        route.continue_()

    phone.page.route("**/controls", overtake, times=1)
    phone.tap("undo")
    expect(phone.alerts).to_have_text("Too late: the game has moved on.")
    assert points(table) == {"Ana": 0, "Bo": 1, "Cléo": 1}
    expect(phone.title).to_have_text("Cléo reads a riddle")
    phone.tap("undo")
    expect(phone.alerts).to_have_text("Taken back: the riddle that Cléo found.")
    assert points(table) == {"Ana": 0, "Bo": 1, "Cléo": 0}


def test_no_name_moves_when_the_reader_changes_and_a_guest_is_told_who_can_undo(api, scan):
    table = api.table("aficionado-box")
    phone = scan(table, table.tokens["p1"])
    phone.award("Cléo")
    expect(phone.body).to_contain_text("The host can undo it.")
    expect(phone.button("award")).to_have_text(["Ana", "Bo", "Cléo"])
    expect(phone.button("award").last).to_be_disabled()
