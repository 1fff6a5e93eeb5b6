"""One person, and a couple, play each game to its end."""

import re

from playwright.sync_api import expect

from tests.dashboard.phone.inspection import inspect, listen
from tests.dashboard.phone.tables import points, solution_of, untimed
from tests.harness.console import Organizer
from tests.harness.phone import Phone

LAPTOP = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False, "has_touch": False}


def try_it(pages, stack, game, **device):
    """One click on the home page of a browser that has never been here."""
    phone = Phone.open(pages, stack.url, **device)
    Organizer(phone.page).try_it(game)
    return phone


def view_of(api, phone):
    return api.get(f"/sessions/{phone.body.get_attribute('data-table')}")


def test_one_person_plays_affinity_with_two_bots_who_follow_their_vote(api, stack, pages):
    phone = try_it(pages, stack, "Affinity")
    expect(phone.button("card")).to_have_count(9)
    followed = []
    while (
        screen := phone.wait_for("compose", "vote", "guess", "reveal", "finished")
    ) != "finished":
        if screen == "compose":
            phone.compose()
        elif screen == "guess":
            phone.guess("fun")
        elif screen == "vote":
            expect(phone.title).to_have_text(re.compile("🤖.* is waiting for your vote"))
            phone.vote("sad")
            phone.wait_for("reveal", "finished")
            followed.append(view_of(api, phone)["board"]["last"]["guess"])
        else:
            phone.next()
    assert set(followed) == {"sad"}
    assert view_of(api, phone)["result"]["outcome"] in ("victory", "draw", "defeat")

    phone.rematch("aficionado")
    phone.narrator()
    phone.start()
    phone.wait_for("narrated")


def test_one_person_plays_aficionado_with_the_narrator_on_a_laptop(api, stack, pages):
    phone = try_it(pages, stack, "Aficionado", **LAPTOP)
    solution = solution_of(phone.parts)
    phone.pass_()
    expect(phone.title).to_have_text("Nobody found it")
    assert phone.solution == solution
    for _ in range(3):
        phone.next()
        phone.wait_for("narrated")
        phone.answer(solution_of(phone.parts))
    phone.next()
    expect(phone.body).to_contain_text("You won!")
    table = view_of(api, phone)["id"]
    phone.page.go_back()
    expect(phone.page).to_have_url(f"{stack.url}/")
    phone.page.go_forward()
    phone.wait_for_table(table)

    phone.rematch("affinity")
    for _ in range(2):
        phone.add_bot()
    phone.start()
    phone.wait_for("compose")


def test_a_couple_plays_both_games_with_a_score(api, stack, pages):
    goals = {"harmony_goal": 1, "discord_goal": 5}
    table = untimed(api, "affinity", 0, start=False, options=goals, shared_controls=True)
    address = f"{stack.url}/play/{table.view()['code']}"
    ana, bo = (Phone.open(pages, address).join(name) for name in ("Ana", "Bo"))
    inspect(listen(bo), "lobby")
    for _ in range(2):
        ana.add_bot()
    bo.remove_bot(1)
    expect(ana.button("first")).to_have_text(["Ana", "Bo", "🤖 Bolt"])
    inspect(bo, "lobby")
    ana.start()
    meant = ana.compose(), bo.compose()
    ana.guess("fun")
    bo.guess(meant[0])
    ana.vote(meant[1])
    ana.wait_for("finished")
    assert table.view()["result"]["outcome"] == "victory"
    assert table.view()["board"]["harmony"] >= 2

    bo.rematch("aficionado")
    table.id = table.view()["rematch"]
    bo.narrator()
    bo.tap("open-rules")
    bo.select("target", 1)
    bo.select("part_seconds", 0)
    bo.tap("back")
    bo.start()
    ana.answer("not a clue")
    expect(bo.body).to_contain_text("Ana tried “not a clue”")
    bo.answer(solution_of(bo.parts))
    expect(ana.page.locator(".winners")).to_have_text("Bo")
    assert points(table) == {"Ana": 0, "Bo": 1}
