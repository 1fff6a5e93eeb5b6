"""Aficionado with the narrator, where everyone types at once."""

from playwright.sync_api import expect

from tests.dashboard.phone.inspection import inspect, listen
from tests.dashboard.phone.tables import NAMES, in_teams, narrated, solution_of
from tests.harness.phone import SMALL_PHONE


def test_what_is_typed_outlasts_the_parts_another_s_answer_a_pause_and_a_near_miss(api, scan):
    table = narrated(api, NAMES[:3])
    phone = listen(scan(table, table.tokens["p1"]))
    box = phone.page.locator("input[name=answer]")
    inspect(phone, "narrated")
    phone.page.keyboard.type("half")
    phone.page.keyboard.press("Enter")
    expect(phone.button("answer")).to_be_disabled()
    table.control("skip")
    solution = solution_of(phone.parts)
    table.move("p2", "answer", text="<b>no idea</b>")
    expect(phone.body).to_contain_text(f"{NAMES[1]} tried “<b>no idea</b>”")
    phone.page.keyboard.type(" typed")
    expect(box).to_have_value("half typed")
    table.control("pause")
    phone.tap("resume")
    expect(box).to_have_value("half typed")

    phone.answer(f"{solution} xyz")
    expect(phone.body).to_contain_text(f"So close: “{solution} xyz”. 2 tries left.")
    expect(box).to_have_value(f"{solution} xyz")
    expect(phone.button("answer")).to_be_disabled()
    inspect(phone, "narrated")
    phone.answer(solution)
    expect(phone.title).to_have_text("You found it!")
    phone.next()
    expect(box).to_have_value("")
    table.control("skip")
    phone.answer("no idea either")
    inspect(phone, "out")
    expect(box.or_(phone.page.locator(".near"))).to_have_count(0)


def test_someone_alone_is_told_the_rules_and_sees_the_riddle_above_the_keyboard(api, scan):
    table = narrated(api, 1, part_seconds=0)
    phone = listen(scan(table, table.tokens["p1"]))
    rules = phone.page.locator(".rules")
    expect(rules).to_contain_text("The narrator gives")
    inspect(phone, "narrated")
    phone.page.set_viewport_size({"width": 360, "height": 340})
    phone.page.locator("input").evaluate("box => box.scrollIntoView(false)")
    expect(phone.page.locator(".parts li").first).to_be_in_viewport()
    phone.page.set_viewport_size(SMALL_PHONE["viewport"])

    phone.answer("no idea")
    phone.wait_for("reveal")
    expect(phone.body).to_contain_text("Ana tried “no idea”")
    phone.next()
    phone.wait_for("narrated")
    expect(rules).to_have_count(0)


def test_another_s_answer_puts_no_live_button_under_the_thumb(api, scan):
    table = narrated(api, 2, part_seconds=0)
    phone = scan(table, table.tokens["p1"])
    solution = solution_of(phone.parts)
    phone.page.clock.install(time=0)
    phone.page.clock.pause_at(1000)
    table.move("p2", "answer", text=solution)
    phone.wait_for("reveal")
    phone.button("next").click(force=True)
    expect(phone.body).to_have_attribute("aria-busy", "false")
    assert table.view()["phase"] == "revealing"


def test_with_no_time_for_a_reveal_the_result_stays_below_the_next_riddle(api, scan):
    table = narrated(api, 2, part_seconds=0, reveal_seconds=0)
    phone = scan(table, table.tokens["p1"])
    solution = solution_of(phone.parts)
    table.move("p2", "answer", text=solution)
    expect(phone.page.locator(".last")).to_have_text(f"The last riddle: “{solution}” Bo found it!")


def test_a_team_shares_its_tries_and_no_near_miss(api, scan):
    options = {"narrator": True, "part_seconds": 0}
    table = in_teams(api, ("Reds", "Ana", "Bo"), ("Blues", "Cy", "Di"), options=options)
    table.control("start")
    phone = scan(table, table.tokens["p1"])
    solution = solution_of(phone.parts)
    for slip in ("xyz", "zyx"):
        table.move("p2", "answer", text=f"{solution} {slip}")
    expect(phone.page.locator(".near")).to_have_text("Your team has 1 try left.")
    phone.answer(f"{solution} yxz")
    phone.wait_for("out")
    expect(phone.page.locator(".near")).to_contain_text("No tries left.")


def test_the_rules_leave_out_what_the_narrator_makes_meaningless(api, scan):
    table = api.table("aficionado", 1, start=False, shared_controls=True)
    phone = scan(table, table.tokens["p1"])
    phone.tap("open-rules")

    def expect_fields(*names):
        timers = "select[name$=_seconds], select[name=answers]"
        assert phone.page.locator(timers).evaluate_all("all => all.map(one => one.name)") == [
            *names
        ]

    expect_fields("answers", "read_seconds", "buzz_seconds", "answer_seconds", "reveal_seconds")
    phone.tick("narrator")
    expect_fields("buzz_seconds", "reveal_seconds", "part_seconds")
    phone.tap("back")
    expect(phone.body).to_contain_text("The narrator gives")
    expect(phone.button("first")).to_have_count(0)
    phone.narrator(on=False)
    expect(phone.button("narrator-on")).to_be_visible()
