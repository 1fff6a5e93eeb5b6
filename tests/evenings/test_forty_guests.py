"""Three rounds for forty guests, and next week's night, by clicks alone."""

import pytest
from playwright.sync_api import expect

from tests.evenings.forty import Room
from tests.evenings.party import Recap
from tests.evenings.test_whole_evenings import AFFINITY_PACE, AFICIONADO_PACE
from tests.harness.console import Organizer
from tests.harness.phone import Phone
from tests.harness.tv import NightTv

RUDE = "Stinkface"
ONE_POINT = {"Points to win": "1"}

pytestmark = pytest.mark.timeout(600)


def opened(organizer, api):
    """The room, and the address in its QR code."""
    address = organizer.page.get_by_role("link", name="Join as a").evaluate("link => link.href")
    return Room(api, address.partition("#id=")[2]), address


def test_forty_guests_scan_once_and_play_three_rounds_into_a_league(pages, stack, api):
    pages.allow("status of 40[14]")
    organizer = Organizer.open(pages, stack.url).start_night("Friday")
    (room, address), tv = opened(organizer, api), NightTv(organizer.follow_link("Open the TV"))

    def scan(name):
        phone = Phone.open(pages, address).arrive(name)
        room.phones[room.id_of(name)] = phone
        return phone

    def begin(number):
        organizer.seat_round(number)
        assert tv.showing(room.overview()).seating() == room.seating()
        organizer.start_round()

    ana, bo = scan("Ana"), scan("Bo")
    for name in [RUDE, *(f"Visitor {n}" for n in range(1, 37))]:
        room.arrive(name)
    organizer.expect_guests(39).plan_round("Aficionado", 5, typed=ONE_POINT | AFICIONADO_PACE)
    begin(1)
    cy = scan("Cy")
    for table in room.tables():
        table.riddle()

    organizer.expect_round("is over")
    bo.sit_out()
    rude = room.id_of(RUDE)
    organizer.erase_guest(RUDE).announce("Pizza is here")
    expect(tv.announcement).to_contain_text("Pizza is here")
    expect(cy.announcement).to_have_text("Pizza is here")
    organizer.plan_round(
        "Affinity", 5, typed={"for Harmony": "3", "for Discord": "3"} | AFFINITY_PACE
    )
    begin(2)
    assert len(room.seating()) == 38
    room.phones[room.id_of("Ana")] = new_phone = Phone.open(pages, organizer.move_guest("Ana"))
    organizer.page.keyboard.press("Escape")
    expect(ana.body).not_to_have_attribute("data-table", room.overview()["guests"][0]["table"])
    for number, table in enumerate(room.tables()):
        table.sentences(understood=number % 3 > 0)

    organizer.expect_round("is over")
    bo.come_back()
    organizer.plan_round("Aficionado (box)", 5, typed=ONE_POINT)
    begin(3)
    for table in room.tables():
        table.printed_riddle()
    organizer.expect_round("is over").finish_night()

    names = {guest["id"]: guest["name"] for guest in room.overview()["guests"]}
    names[rude] = f"Guest {rude[1:]}"
    ranking = room.ranking(names)
    ranks = {name: rank for rank, name, *_ in ranking}
    assert [room.results[room.id_of(name)][0] for name in ("Ana", "Bo", "Cy")] == [3, 2, 3]
    assert sorted(organizer.ranking()) == ranking
    podium = {
        name: rank for rank, step in tv.showing(room.overview()).podium().items() for name in step
    }
    assert podium == {name: rank for rank, name, _, *won in ranking if rank <= 3 and any(won)}
    assert sorted(tv.standings()) == [(r, n, w, p) for r, n, _, w, p in ranking if n not in podium]
    for name, phone in {"Ana": new_phone, "Bo": bo, "Cy": cy}.items():
        expect(phone.rank).to_contain_text(str(ranks[name]))

    organizer.click("Recap of the night")
    recap, champion = Recap(organizer), ranking[0][1]
    expect(organizer.page.locator(".standings-ranks .first th")).to_contain_text([champion])
    sheet = [tuple(row.values()) for row in recap.rows("Download the standings")]
    assert sorted(sheet) == sorted(tuple(map(str, row)) for row in ranking)
    turns = recap.rows("Download the turns")
    scorers = [row["winner"] or row["author"] for row in turns if row["correct"] != "no"]
    for _, name, _, _, points in ranking:
        assert scorers.count(name) == points or name == names[rude]
    assert RUDE not in str([turns, organizer.page.content(), tv.page.content()])

    organizer.click("Friday").next_week("Next Friday")
    later, address = opened(organizer, api)
    later.results, later.tokens = room.results, room.tokens
    for guest, phone in room.phones.items():
        phone.page.goto(address)
        later.phones[guest] = phone.arrive()
    later.arrive("Visitor 1", room.tokens[room.id_of("Visitor 1")])
    organizer.plan_round("Aficionado (box)", typed=ONE_POINT).seat_round(1).start_round()
    (table,) = later.tables()
    table.printed_riddle()
    organizer.expect_round("is over")
    assert len(organizer.ranking()) == 4
    assert sorted(organizer.ranking("league")) == later.ranking(names) != ranking
