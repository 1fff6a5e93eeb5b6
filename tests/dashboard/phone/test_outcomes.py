"""The phone says what happened: who won, who guessed, who typed and who paused."""

import math

from playwright.sync_api import expect

from tests.dashboard.phone.inspection import inspect, listen
from tests.dashboard.phone.tables import NAMES, compose, in_teams, read_riddle, remove, untimed


def test_a_stopped_game_names_its_tie_and_marks_who_left(api, scan):
    table = api.table("aficionado-box", NAMES[:4])
    phone = listen(scan(table, table.host_token))
    phone.award(NAMES[1])
    phone.award(NAMES[0])
    remove(table, "p2")
    table.control("end")
    inspect(phone, "finished")
    expect(phone.body).to_contain_text("A tie, with 1 point each")
    expect(phone.page.locator(".winners")).to_have_text(f"{NAMES[0]} and {NAMES[1]} (left)")
    expect(phone.page.locator(".scores .left")).to_have_text([f"{NAMES[1]} (left) 1"])


def test_a_late_guest_sees_the_verdict_and_that_the_vote_decided(api, scan):
    table = untimed(api, "affinity", NAMES[:3], options={"reveal_seconds": None})
    phone = listen(scan(table)).join("Zoé")
    compose(table, *table.tokens)
    table.move("p2", "vote", emotion=table.view("p3")["you"]["emotion"])
    table.control("skip")
    expect(phone.body).to_contain_text("Right! Harmony moves.")
    expect(phone.page.locator(".verdict")).to_contain_text("The table’s vote")
    expect(phone.body).to_contain_text(f"{NAMES[0]} gave no final answer")
    inspect(phone, "late")
    table.control("skip")
    table.move("p2", "guess", emotion="sad")
    expect(phone.page.locator(".verdict")).to_contain_text("The table said Sad")
    expect(phone.body).not_to_contain_text("no final answer")


def test_a_team_finds_a_riddle_and_an_answer_is_its_typist_s(api, scan):
    teams = ("Reds", "Ana", "Bo"), ("Blues", "Eve", "Fay"), ("Greens", "Gus", "Hana")
    table = in_teams(api, *teams, options={"answers": "typed", "reveal_seconds": None})
    table.control("start")
    phone = scan(table, table.tokens["p1"])
    solution = read_riddle(table)
    table.move("p5", "buzz")
    expect(phone.title).to_have_text("Someone is typing for Greens")
    table.move("p6", "answer", text="no")
    expect(phone.page.locator(".miss")).to_have_text("Hana tried “no”")
    table.move("p3", "buzz")
    table.move("p4", "answer", text=f"zz{solution}")
    expect(phone.page.locator(".typed small")).to_have_text("Typed by Blues")
    phone.judge(correct=True)
    expect(phone.title).to_have_text("Blues found it!")
    expect(phone.body).to_contain_text("Typed by Fay")


def test_the_reader_sees_who_is_out_and_may_award_a_typed_answer_after_all(api, scan):
    table = untimed(api, "aficionado", NAMES[:4], options={"answers": "typed"})
    phone = listen(scan(table, table.tokens["p1"]))
    read_riddle(table)
    table.move("p2", "pass")
    table.move("p3", "buzz")
    table.move("p3", "answer", text="no")
    marked = [f"{NAMES[1]} passed", f"{NAMES[2]} out", NAMES[3]]
    expect(phone.button("award")).to_have_text(marked)
    inspect(phone, "listen")
    phone.award(NAMES[2])
    assert table.view()["board"]["last"]["winner"]["player"] == "p3"


def test_a_pause_says_who_paused_with_the_time_left_and_the_scores(api, scan):
    table = untimed(api, "aficionado", shared_controls=True, options={"read_seconds": 3600})
    phone = listen(scan(table, table.tokens["p1"]))
    api.post(f"{table.path}/controls", {"type": "pause"}, table.tokens["p2"])
    inspect(phone, "paused")
    expect(phone.body).to_contain_text("Bo paused the game.")
    minutes, seconds = divmod(math.ceil(table.view()["remaining_seconds"]), 60)
    expect(phone.body).to_contain_text(f"Time left: {minutes}:{seconds:02}")
    expect(phone.page.locator(".scores li")).to_have_text(["Ana 0", "Bo 0", "Cléo 0"])
    table.control("resume")
    table.control("pause")
    expect(phone.body).to_contain_text("The host paused the game.")


def test_a_game_stopped_in_mid_riddle_shows_no_other_riddle_s_solution(api, scan):
    table = untimed(api, "aficionado")
    solution = read_riddle(table)
    table.move("p1", "give_up")
    read_riddle(table)
    table.control("end")
    phone = scan(table, table.tokens["p2"])
    phone.wait_for("finished")
    expect(phone.body).not_to_contain_text(solution)
