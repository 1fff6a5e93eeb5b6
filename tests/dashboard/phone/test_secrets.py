"""A phone that two players share shows no secret until its cover is tapped."""

from pathlib import Path

from playwright.sync_api import expect

from tests.dashboard.phone.inspection import inspect, listen
from tests.dashboard.phone.tables import NAMES, compose, untimed, upload
from tests.harness.phone import PARTS

SIGHTINGS = Path(__file__).with_name("sightings.js")
# It is in every sentence card and every solution below.
SECRET = "classified"


def share(scan, table, *names):
    phone = scan(table)
    phone.page.add_init_script(path=SIGHTINGS)
    phone.page.reload()
    phone.join(names[0]).add_seat(names[1])
    return phone


def seen(phone):
    return phone.page.evaluate("takeSightings()").replace("Your secret emotion", SECRET)


def assert_covered(phone):
    """A cover is up, and no secret has been in the page since it was last looked at."""
    phone.wait_for("cover")
    assert SECRET not in seen(phone)


def hand_over(phone, name):
    seen(phone)
    phone.tap("switch-seat", name)
    assert_covered(phone)
    phone.tap("uncover")


def compose_behind_covers(phone, table, first, second):
    assert_covered(phone)
    phone.tap("uncover")
    phone.pick()
    phone.tap("check")
    assert SECRET in seen(phone)
    phone.tap("compose")
    phone.wait_for("composed")
    assert SECRET not in seen(phone)
    hand_over(phone, second)
    table.control("pause")
    phone.wait_for("paused")
    seen(phone)
    table.control("resume")
    assert_covered(phone)
    phone.tap("uncover")
    phone.pick()
    phone.page.reload()
    assert_covered(phone)
    phone.compose()
    hand_over(phone, first)
    compose(table, *table.tokens)


def finish_round(phone, table):
    """Up to its last reveal, whose sentence is public. The next `skip` deals again."""
    for _ in range(5):
        view = table.control("skip")
    expect(phone.body).to_have_attribute("data-version", str(view["version"]))
    seen(phone)


def test_no_hand_or_emotion_shows_by_itself_through_two_rounds_and_a_rematch(api, scan):
    cards = [{part: f"{SECRET} {part} {number}" for part in PARTS} for number in range(12)]
    deck = upload(api, "affinity", cards)
    table = untimed(api, "affinity", 1, start=False, deck=deck, options={"reveal_seconds": None})
    phone = share(scan, table, "Tom", "Mum")
    table.control("start")
    compose_behind_covers(phone, table, "Mum", "Tom")
    finish_round(phone, table)
    table.control("skip")
    compose_behind_covers(phone, table, "Mum", "Tom")
    finish_round(phone, table)
    table.control("end")
    table.id = table.control("rematch")["id"]
    phone.wait_for("lobby")
    seen(phone)
    table.control("start")
    compose_behind_covers(phone, table, "Mum", "Tom")


def test_the_reader_s_riddles_are_covered_and_the_solution_is_put_away_once_read(api, scan):
    riddles = [
        {f"part{part}": f"opening {part} of {number}" for part in (1, 2, 3)}
        | {"solution": f"{SECRET} {number}"}
        for number in range(6)
    ]
    table = untimed(api, "aficionado", 1, start=False, deck=upload(api, "aficionado", riddles))
    phone = share(scan, table, "Tom", "Mum")
    table.control("start", first=phone.player)
    phone.wait_for("cover")
    assert "opening" not in seen(phone)
    phone.choose()
    phone.read([1, 2])
    assert SECRET in seen(phone)
    phone.read([3])
    phone.wait_for("listen")
    table.move("p1", "buzz")
    phone.wait_for("judge")
    assert SECRET not in seen(phone)
    phone.tap("peek")
    assert SECRET in seen(phone)
    phone.judge(correct=False)
    phone.wait_for("listen")
    assert SECRET not in seen(phone)
    phone.give_up()
    phone.wait_for("cover")


def test_the_cover_has_a_way_back_from_the_wrong_name(api, scan):
    table = untimed(api, "affinity", 1, start=False, options={"compose_seconds": 600})
    phone = listen(share(scan, table, *NAMES[:2]))
    table.control("start")
    phone.look_at("compose")
    hand = phone.button("card").all_text_contents()
    phone.tap("switch-seat", NAMES[0])
    inspect(phone, "cover")
    expect(phone.page.get_by_role("timer")).to_be_visible()
    phone.tap("switch-seat", NAMES[1])
    expect(phone.title).to_have_text(f"Pass the phone to {NAMES[1]}")
    phone.tap("uncover")
    expect(phone.button("card")).to_have_text(hand)


def test_the_names_to_pass_the_phone_to_can_be_told_apart(api, scan):
    table = untimed(api, "affinity", 0, start=False, options={"compose_seconds": 600})
    phone = share(scan, table, "Jean-Baptiste", "Jean-Bernard")
    phone.add_seat("Sally")
    table.control("start")
    phone.look_at("compose")
    is_whole = "names => names.map((name) => name.scrollWidth <= name.clientWidth)"
    assert phone.page.locator("header .seat bdi").evaluate_all(is_whole) == [True] * 3
