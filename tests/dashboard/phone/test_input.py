"""Whole games by keyboard alone, and with every tap doubled."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.dashboard.phone.habits import DoubleTapPhone, KeyboardPhone
from tests.dashboard.phone.tables import compose, points, read_riddle, untimed


def sent_by(table, player):
    return Counter(event["type"] for event in table.events() if event["player"] == player)


each_way = pytest.mark.parametrize("kind", [KeyboardPhone, DoubleTapPhone])


@each_way
def test_a_game_of_affinity(api, scan, kind):
    options = {"harmony_goal": 2, "family": True}
    table = untimed(api, "affinity", 2, start=False, shared_controls=True, options=options)
    ana, bo = table.tokens
    phone = scan(table, kind=kind).join("Zoé", child=True)
    me = phone.player
    phone.start(first="Zoé")
    phone.joker((0, 4))
    phone.swap((8,))
    mine = phone.compose()
    compose(table, ana, bo)
    phone.guess(table.view(bo)["you"]["emotion"])
    phone.wait_for("straight-face")
    table.move(ana, "guess", emotion=mine)
    phone.menu("pause")
    phone.tap("resume")
    phone.vote("sad")
    table.move(bo, "guess", emotion=table.view(ana)["you"]["emotion"])
    expect(phone.title).to_have_text("Harmony wins!")
    once = ("join", "start", "joker", "swap", "compose", "guess", "pause", "resume")
    assert sent_by(table, me) == {**dict.fromkeys(once, 1), "vote": 2}
    phone.rematch()


@each_way
def test_a_game_of_aficionado(api, scan, kind):
    table = untimed(api, "aficionado", 2, start=False, options={"target": 2})
    ana, _ = table.tokens
    phone = scan(table, kind=kind).join("Zoé")
    me = phone.player
    table.control("start", first=me)
    phone.choose()
    phone.read([1])
    assert len(table.view()["board"]["parts"]) == 1
    phone.read([2, 3])
    phone.hint("A proverb")
    table.move(ana, "buzz")
    phone.judge(correct=False)
    phone.give_up()
    phone.choose()
    phone.read()
    phone.award("Ana")
    read_riddle(table)
    phone.pass_()
    table.move(ana, "give_up")
    read_riddle(table)
    phone.buzz()
    table.move(ana, "judge", player=me, correct=True)
    phone.choose()
    phone.read()
    table.move(ana, "buzz")
    phone.judge(correct=True)
    phone.wait_for("finished")
    assert points(table) == {"Ana": 2, "Bo": 0, "Zoé": 1}
    once = dict.fromkeys(("join", "hint", "give_up", "award", "pass", "buzz"), 1)
    assert sent_by(table, me) == {**once, "choose": 3, "read": 9, "judge": 2}


def test_the_focus_goes_to_the_buzzer_and_then_to_the_half_typed_answer(api, scan):
    table = untimed(api, "aficionado", options={"answers": "typed"})
    phone = scan(table, list(table.tokens.values())[1])
    solution = read_riddle(table)
    expect(phone.button("buzz")).to_be_focused()
    phone.page.keyboard.press("Space")
    expect(phone.page.locator("input[name=answer]")).to_be_focused()
    phone.page.keyboard.insert_text(solution[:5])
    table.control("pause")
    phone.wait_for("paused")
    table.control("resume")
    expect(phone.page.locator("input[name=answer]")).to_be_focused()
    phone.page.keyboard.insert_text(solution[5:])
    phone.page.keyboard.press("Enter")
    phone.wait_for("choose")
    assert points(table)["Bo"] == 1


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_nothing_moves_for_those_who_ask(api, scan, motion, moves):
    table = untimed(api, "aficionado")
    phone = scan(table, table.host_token, reduced_motion=motion)
    phone.wait_for("await-riddle")
    assert phone.page.evaluate("document.getAnimations().length > 0") is moves
