"""Evenings from the empty console to the recap, by clicks alone."""

import pytest
from playwright.sync_api import expect

from tests.evenings.party import Party, Recap
from tests.harness.browser import assert_accessible, on_lan
from tests.harness.console import Organizer

# No timer may end on a slow machine, and no reveal is waited for.
AFFINITY_PACE = {"To build": "", "To discuss": "", "To show the answer": "0"}
AFICIONADO_PACE = {
    "For each step": "",
    "To find the answer": "",
    "To answer": "",
    "To show the answer": "0",
}

pytestmark = pytest.mark.timeout(600)


def test_a_night_of_affinity_then_aficionado_in_teams(pages, stack):
    organizer = Organizer.open(pages, stack.url).start_night("Friday")
    organizer.add_table("Kitchen", "Affinity").rules(typed={"for Harmony": "3"} | AFFINITY_PACE)
    party, recap = Party(pages, organizer, ["Ana", "Ben", "Cy", "Di"]), Recap(organizer)
    organizer.click("Start the game")
    party.seat("Ben").joker()
    expect(party.tv.locator(".tally")).to_contain_text("2 jokers")
    turns = party.affinity_round(misread="Ana")
    party.expect_ending("Harmony wins!")

    assert recap.lines("The two tracks") == {"Harmony": [0, 1, 1, 2, 3], "Discord": [0, 0, 1, 1, 1]}
    assert recap.chart("Who understands whom")[0]["text"] == [
        ["", "0/1", "", ""],
        ["", "", "1/1", ""],
        ["", "", "", "1/1"],
        ["1/1", "", "", ""],
    ]
    assert [{column: row[column] for column in turns[0]} for row in recap.rows()] == turns
    assert_accessible(organizer.page)

    organizer.click("Switch to Aficionado")
    expect(organizer.page.get_by_text("Who last turned off the TV?")).to_be_visible()
    organizer.rules("Play in teams", typed={"Points to win": "2"} | AFICIONADO_PACE)
    organizer.click("Foxes: Ana", "Foxes: Cy", "Owls: Ben", "Owls: Di", "Di", "Start the game")
    party.read_riddle("Di")
    party.buzz("Ben")
    party.seat("Di").judge(False)
    party.buzz("Cy")
    party.seat("Di").judge(True)
    party.expect_points("Foxes", 1)
    unfound = party.read_riddle("Cy")
    party.seat("Cy").give_up()
    party.read_riddle("Cy")
    party.buzz("Ana")
    party.seat("Cy").judge(True)
    party.expect_ending("We have a winner!", "Foxes")

    assert recap.lines("The race") == {"Foxes": [0, 1, 1, 2], "Owls": [0, 0, 0, 0]}
    expect(organizer.page.locator(".recap")).to_contain_text(unfound)
    counts = recap.counts("buzzes", "right_answers")
    assert counts == {"Ana": (1, 1), "Ben": (1, 0), "Cy": (1, 1), "Di": (0, 0)}

    organizer.click("Friday")
    by_guest = {name: tuple(counts) for _, name, *counts in organizer.ranking()}
    assert by_guest == {"Ana": (2, 2, 1), "Ben": (2, 1, 1), "Cy": (2, 2, 2), "Di": (2, 1, 1)}
    assert_accessible(organizer.page)


def test_a_family_evening_with_a_shared_phone_typed_answers_and_a_guest_with_no_phone(pages, stack):
    mum, dad, gran, uncle = names = ["<b>Mum</b>", "**Dad** [x](y)", "=Gran+1", "🎉 דוד"]
    organizer = Organizer.open(pages, on_lan(stack.url)).click("Play Affinity")
    organizer.rules("Family game", "There is a couple", typed={"for Harmony": "4"} | AFFINITY_PACE)
    party, recap = Party(pages, organizer, names), Recap(organizer)
    party.phones[mum].add_seat("Mo")
    party.phones["Mo"] = party.phones[mum]
    organizer.click("Child: Mo", "Start the game")
    party.seat("Mo").swap()
    turns = party.affinity_round(misread=dad, head_start=1)
    party.expect_ending("Harmony wins!")

    assert "creepy" not in {turn["emotion"] for turn in turns}
    assert recap.lines("The two tracks") == {
        "Harmony": [0, 1, 2, 2, 3, 4],
        "Discord": [1, 1, 1, 2, 2, 2],
    }
    expect(recap.labels("Who understands whom")).to_contain_text([*names, "Mo"])
    assert [row["author"] for row in recap.rows()] == ["Mo", mum, dad, f"'{gran}", uncle]

    organizer.click("Switch to Aficionado")
    expect(organizer.title).to_have_text("Aficionado")
    organizer.rules("Typed:", typed={"Points to win": "1"} | AFICIONADO_PACE)
    organizer.click(dad, "Start the game")
    solution = party.read_riddle(dad)
    party.buzz(gran)
    party.seat(gran).answer("<i>no idea</i>")
    expect(party.tv.locator(".asides")).to_contain_text("<i>no idea</i>")
    party.buzz(uncle)
    party.seat(uncle).answer(solution.upper())
    party.expect_ending(uncle)
    assert [(row["solution"], row["winner"]) for row in recap.rows()] == [(solution, uncle)]

    organizer.click("Play again").rules("Said aloud").add("Grandpa").click(dad, "Start the game")
    party.read_riddle(dad)
    party.seat(dad).award("Grandpa")
    party.expect_ending("Grandpa")
    assert recap.lines("The race")["Grandpa"] == [0, 1]
    assert recap.counts("points", "buzzes")["Grandpa"] == (1, 0)
