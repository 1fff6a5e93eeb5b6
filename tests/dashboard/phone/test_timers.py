"""What a phone does when its turn comes, and when its time runs out."""

from playwright.sync_api import expect

from tests.dashboard.phone.inspection import inspect, listen
from tests.dashboard.phone.tables import (
    NAMES,
    compose,
    narrated,
    points,
    read_riddle,
    solution_of,
    untimed,
)

HOUR = 3600


def run_to_last_second(phone):
    """Only the phone's clock runs on, so the server's timer cannot end first."""
    phone.page.evaluate("""() => new Promise((resolve) => {
      const deadline = Date.parse(document.querySelector("[data-deadline]").dataset.deadline);
      const now = new Date(deadline - 1500).toISOString();
      document.addEventListener("gamenight:second", ({ detail }) => detail <= 1 && resolve());
      document.dispatchEvent(new CustomEvent("gamenight:view", { detail: { now } }));
    })""")
    expect(phone.body).to_have_attribute("aria-busy", "false")


def test_each_whole_sentence_on_a_phone_is_sent_in_time_and_a_lost_one_is_named(api, scan):
    table = untimed(api, "affinity", 1, start=False, options={"compose_seconds": HOUR})
    phone = listen(scan(table)).join("Mum")
    for name in ("Tom", NAMES[1]):
        phone.add_seat(name)
    table.control("start")
    phone.pick((0, 1))
    phone.switch_seat("Tom")
    phone.pick()
    phone.switch_seat("Mum")
    phone.pick((2, 2, 2))
    phone.tap("check")
    sentence = phone.page.locator(".sentence").inner_text()
    run_to_last_second(phone)
    table.wait_for(lambda view: view["board"]["composed"] == ["p2", "p3"])
    compose(table, "p1")
    table.control("skip")
    inspect(phone, "guess")
    expect(phone.page.locator(".lost-move")).to_have_text(
        [f"{NAMES[1]}: time ran out before your sentence was sent, so it’s not in this round."]
    )
    assert table.control("skip")["board"]["sentence"]["text"] == sentence


def test_a_typed_answer_is_sent_in_time_or_else_said_to_be_lost(api, scan):
    table = untimed(api, "aficionado", options={"answers": "typed", "answer_seconds": HOUR})
    phone = scan(table, table.tokens["p2"])
    read_riddle(table)
    phone.buzz()
    table.control("skip")
    expect(phone.body).to_contain_text("Bo: time ran out before your answer was sent.")
    table.move("p1", "give_up")
    solution = read_riddle(table)
    phone.buzz()
    expect(phone.page.locator(".lost-move")).to_have_count(0)
    phone.write("answer", solution)
    run_to_last_second(phone)
    phone.wait_for("choose")
    assert points(table)["Bo"] == 1


def test_the_last_second_sends_the_audience_s_answer_but_no_near_miss_again(api, scan):
    table = narrated(api, 2, part_seconds=0, buzz_seconds=HOUR)
    player, member = scan(table, table.tokens["p1"]), scan(table).watch()
    solution = solution_of(player.parts)
    player.answer(f"{solution} xyz")
    member.write("answer", solution)
    for phone in (player, member):
        run_to_last_second(phone)
    assert table.view("p1")["you"]["tries_left"] == 2
    table.control("skip")
    expect(member.own_tally).to_contain_text("1/1")


def test_a_bot_with_the_totem_calls_a_phone_until_it_has_voted(api, scan):
    table = untimed(api, "affinity", 3, start=False)
    phone = scan(table, table.tokens["p1"])
    table.control("start", first=table.add_bot())
    compose(table, *table.tokens)
    phone.wait_for("vote")
    # Neither check may wait: the bot gives up, and the next turn calls this phone anyway.
    assert phone.page.title() == "Your turn! · Gamenight"
    phone.vote("fun")
    assert phone.page.title() == "Gamenight"


def test_a_turn_is_seen_and_heard_with_no_vibration_until_the_chime_is_turned_off(api, scan):
    table = untimed(api, "aficionado", 2, start=False)
    phone = scan(table).join("Zoé")
    phone.page.evaluate("""() => {
      window.notes = 0;
      OscillatorNode.prototype.start = () => window.notes++;
      OscillatorNode.prototype.stop = () => {};
    }""")
    frame = "getComputedStyle(document.body, '::after').borderTopWidth"
    table.control("start", first="p1")
    read_riddle(table)
    phone.wait_for("buzzer")
    assert phone.page.evaluate(f"[notes, {frame}]") == [0, "0px"]
    table.move("p1", "award", player=phone.player)
    expect(phone.page).to_have_title("Your turn! · Gamenight")
    phone.choose()
    phone.read()
    assert phone.page.evaluate(f"[notes, {frame}]") == [2, "5px"]

    phone.award("Ana")
    expect(phone.page).to_have_title("Gamenight")
    phone.tap("open-menu")
    phone.tick("sound")
    read_riddle(table)
    table.move("p1", "award", player=phone.player)
    expect(phone.page).to_have_title("Your turn! · Gamenight")
    assert phone.page.evaluate("notes") == 2
