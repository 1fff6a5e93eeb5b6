"""Keeping score for tables that own the printed games, by clicks alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.evenings.party import Recap
from tests.harness.browser import assert_accessible
from tests.harness.console import SMALL_PHONE, Organizer

AFFINITY_BOX, AFICIONADO_BOX = "We have the box (Affinity)", "We have the box (Aficionado)"

pytestmark = pytest.mark.timeout(600)


def record(organizer, guess, emotion):
    for question, answer in (("The table guessed", guess), ("The card was", emotion)):
        organizer.click(answer, within=organizer.page.get_by_role("group", name=question))


@pytest.mark.parametrize(
    ("box", "score", "shown"),
    [
        (AFFINITY_BOX, lambda organizer: record(organizer, "Sad", "Sad"), ".harmony .steps"),
        (
            AFICIONADO_BOX,
            lambda organizer: organizer.click("Ben", within=organizer.page.locator(".pad")),
            "#lane-p2 .points",
        ),
    ],
    ids=["affinity", "aficionado"],
)
def test_the_first_point_is_on_the_tv_after_one_field_and_five_clicks(
    pages, stack, box, score, shown
):
    organizer = Organizer.open(pages, stack.url).click(box)
    expect(organizer.names).to_be_focused()
    organizer.page.keyboard.type("Ana, Ben, Cy")
    tv = organizer.click("Start the game").follow_link("Open the TV")
    expect(tv.locator(shown)).to_have_text("0")
    score(organizer)
    expect(tv.locator(shown)).to_have_text("1")
    assert organizer.clicks <= 5


def test_a_night_of_five_tables_is_scored_from_one_phone(pages, stack):
    tables = {
        "Attic": (AFFINITY_BOX, {"for Harmony": "3", "To build": ""}, ["Ana", "Ben", "Cy"]),
        "Bar": (AFICIONADO_BOX, {"Points to win": "2"}, ["Di", "Ed", "Flo"]),
        "Cellar": ("Affinity", {}, ["Gus", "Hal", "Ida"]),
        "Den": ("Aficionado", {}, ["Jo", "Kim", "Lou"]),
        "Eaves": (AFICIONADO_BOX, {}, ["Max", "Nia", "Oz"]),
    }
    laptop = Organizer.open(pages, stack.url).start_night("Café")
    tv = laptop.follow_link("Open the TV")
    for name, (game, rules, guests) in tables.items():
        laptop.add_table(name, game)
        if rules:
            laptop.rules(typed=rules)
        laptop.add(*guests).click("Start the game")
        expect(laptop.button("Pause")).to_be_visible()
        laptop.click("Café")
    expect(tv.locator(".tile h2")).to_have_text(list(tables))
    expect(laptop.page.locator(".table.playing h2")).to_have_text(list(tables))

    def expect_scores(table, *figures):
        expect(tv.locator(".tile", has_text=table).locator(".figure")).to_have_text(figures)

    link = laptop.click("Host from another device").private_link()
    phone = Organizer.open(pages, link, SMALL_PHONE).click("Open Attic")
    record(phone, "Fun", "Fun")
    expect_scores("Attic", "1/3", "0/10")
    record(phone, "Creepy", "Sad")
    expect_scores("Attic", "1/3", "1/10")
    assert_accessible(phone.page)
    phone.click("Correct the last turn").click("Sad", within=phone.dialog)
    expect_scores("Attic", "2/3", "0/10")
    record(phone, "Beautiful", "Beautiful")
    expect(tv.locator(".tile", has_text="Attic")).to_contain_text("Harmony wins!")
    assert Recap(phone).lines("The two tracks") == {"Harmony": [0, 1, 2, 3], "Discord": [0] * 4}

    phone.click("Café", "Open Bar", "Ed")
    expect(phone.stage).to_contain_text("Ed found it")
    assert_accessible(phone.page)
    phone.click("Correct the last turn").click("Flo", within=phone.dialog)
    expect(phone.stage).to_contain_text("Flo found it")
    expect(phone.dialog).to_be_hidden()
    phone.click("Nobody")
    expect(phone.stage).to_contain_text("nobody found it")
    phone.click("Ed")
    expect(phone.stage).to_contain_text("Ed found it")
    phone.click("Flo")
    expect(tv.locator(".tile", has_text="Bar")).to_contain_text(re.compile("winner.*Flo"))
    race = {"Di": [0] * 5, "Ed": [0, 0, 0, 1, 1], "Flo": [0, 1, 1, 1, 2]}
    assert Recap(phone).lines("The race") == race

    laptop.click("Pause", within=laptop.page.locator(".table", has_text="Den"))
    expect(tv.locator(".tile", has_text="Den")).to_contain_text("Paused")
    expect(tv.locator(".tile")).to_have_count(5)
    for page in (tv, laptop.page):
        expect(page.locator(".standings tbody th").first).to_have_text("Flo")
    assert_accessible(laptop.page)
