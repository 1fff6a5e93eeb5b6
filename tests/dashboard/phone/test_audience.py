"""Phones that play along, and phones that are away."""

import json

from playwright.sync_api import expect

from tests.dashboard.phone.inspection import inspect, listen
from tests.dashboard.phone.nights import seat
from tests.dashboard.phone.tables import (
    NAMES,
    compose,
    narrated,
    read_riddle,
    remove,
    solution_of,
    untimed,
)
from tests.harness.phone import Phone


def test_a_guest_at_a_full_table_plays_along_through_a_rematch_and_then_takes_a_seat(api, scan):
    table = untimed(api, "affinity", NAMES[:8], options={"reveal_seconds": None})
    phone = listen(scan(table))
    inspect(phone, "no-seat")
    expect(phone.page.locator("input")).to_have_count(0)
    phone.watch()
    compose(table, *table.tokens)
    board = table.view()["board"]
    meant = table.view(board["sentence"]["author"])["you"]["emotion"]
    expect(phone.body).to_contain_text(board["sentence"]["text"])
    other = "sad" if meant == "fun" else "fun"
    phone.guess_along(other)
    phone.guess_along(meant)
    inspect(phone, "play-along")
    phone.page.reload()
    expect(phone.button("answer", emotion=meant)).to_have_attribute("aria-pressed", "true")
    listen(phone)
    table.move(board["totem"], "guess", emotion=other)
    expect(phone.title).to_have_text("The table missed it")
    expect(phone.crowd).to_contain_text("You got it!Right answers in the audience: 1 of 1")
    inspect(phone, "reveal")

    table.control("end")
    options = {"read_seconds": None, "buzz_seconds": None, "reveal_seconds": None}
    table.id = table.control("rematch", game="aficionado", options=options)["id"]
    phone.wait_for("lobby")
    expect(phone.button("sit")).to_be_in_viewport(ratio=1)
    inspect(phone, "lobby")
    table.control("start")
    solution = read_riddle(table)
    phone.answer(solution)
    phone.answer("on second thoughts")
    expect(phone.body).to_contain_text("You sent “on second thoughts”")
    expect(phone.button("other-code")).to_have_count(0)
    inspect(phone, "play-along")
    table.move(table.view()["board"]["reader"], "give_up")
    expect(phone.crowd).to_contain_text("You missed this one.")
    phone.page.reload()
    expect(phone.crowd).to_be_visible()
    expect(phone.own_tally).to_contain_text("1/2")

    phone.tap("sit")
    phone.join("Zoé")
    expect(phone.seat).to_have_text("Zoé")


def test_a_watcher_s_link_shows_no_code_and_outlives_its_token(api, stack, pages):
    pages.allow("status of 401")
    table = untimed(api, "aficionado", options={"reveal_seconds": None})
    view = table.view()
    phone = Phone.open(pages, f"{stack.url}/play/#watch={view['watch_id']}")
    phone.answer(read_riddle(table))
    table.move("p1", "give_up")
    expect(phone.own_tally).to_contain_text("1/1")
    phone.tap("other-code")
    phone.tap("watch-again")
    expect(phone.own_tally).to_contain_text("1/1")
    expect(phone.button("sit")).to_have_count(0)
    for player in ("p2", "p3"):
        remove(table, player)
    phone.wait_for("paused")
    known = (
        phone.page.content() + phone.page.url + phone.page.evaluate("JSON.stringify(localStorage)")
    )
    assert view["code"] not in known
    assert view["id"] not in known

    phone.page.evaluate("""() => {
      const memory = JSON.parse(localStorage["gamenight.phone"]);
      memory.tables[0].member = { token: "lapsed", since: 0 };
      localStorage["gamenight.phone"] = JSON.stringify(memory);
    }""")
    phone.page.reload()
    expect(phone.own_tally).to_contain_text("1/1")
    assert api.get(f"{table.path}/room")["audience"] == 2


def test_a_member_who_is_too_late_is_told_so_and_scores_nothing(api, scan, pages):
    pages.allow("status of 409")
    table = narrated(api, 1, part_seconds=0)
    table.control("lock")
    phone = scan(table).watch()

    def settle_first(route):
        table.move("p1", "pass")
        route.continue_()

    phone.page.route("**/audience/answers", settle_first)
    phone.answer(solution_of(phone.parts))
    expect(phone.alerts).to_have_text("Too late: the game has moved on.")
    expect(phone.own_tally).to_have_text("You’re in the audience")


def test_a_screen_reader_hears_both_a_reveal_and_the_result_that_came_with_it(api, scan):
    table = narrated(api, 1, part_seconds=0)
    phone = scan(table).watch()
    phone.answer(solution_of(phone.parts))
    table.move("p1", "pass")
    token = phone.page.evaluate(
        "JSON.parse(localStorage['gamenight.phone']).tables[0].member.token"
    )
    both = {"state": table.view(), "room": table.room(token)}
    body = "".join(f"event: {event}\ndata: {json.dumps(data)}\n\n" for event, data in both.items())
    phone.page.route(
        "**/stream?*", lambda route: route.fulfill(body=body, content_type="text/event-stream")
    )
    phone.page.reload()
    for line in ("You got it!", "Nobody found it"):
        expect(phone.page.get_by_role("status")).to_contain_text(line)


def test_a_replica_that_has_no_audience_does_not_make_the_table_seem_gone(api, scan, pages):
    pages.allow("status of 404")
    phone = scan(untimed(api, "affinity"))
    no_route = {"status": 404, "code": "not_found"}
    phone.page.route(
        "**/audience",
        lambda route: route.fulfill(
            status=404, json=no_route, content_type="application/problem+json"
        ),
        times=1,
    )
    phone.tap("watch")
    expect(phone.alerts).to_have_text("That didn’t work. Try again.")
    phone.watch()


def test_a_night_s_guest_watches_a_closed_table_until_a_round_seats_them(night, come, stack):
    table = night.table("affinity", 0, start=False)
    table.control("lock")
    phone = come(night).arrive("Zoé")
    phone.page.goto(f"{stack.url}/play/{table.view()['code']}")
    expect(phone.title).to_have_text("This table is closed to new players.")
    phone.watch()
    night.crowd(2)
    seat(night, "affinity")
    night.control("start")
    phone.wait_for("compose")


def test_a_player_is_told_when_the_table_waits_for_a_phone_that_is_away(api, scan):
    table = untimed(api, "affinity")
    phone = scan(table, table.tokens["p1"])
    expect(phone.away).to_have_text("Bo and Cléo seem to be away.")
    table.stream("p2")
    expect(phone.away).to_have_text("Cléo seems to be away.")
    compose(table, "p3")
    expect(phone.away).to_have_count(0)
