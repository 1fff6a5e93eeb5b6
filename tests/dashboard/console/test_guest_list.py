"""A night's guest list."""

import re

import pytest

from gamenight.service.commit.limits import Rate
from gamenight_cli.bots.client import Refused
from tests.dashboard.console.tab import Tab

ADD = "Add to the list"


def reads(party, label, token):
    """Whether this token is that guest's."""
    try:
        party.api.send("GET", f"{party.path}/guests/{party.guests[label]['id']}", token=token)
    except Refused:
        return False
    return True


def test_refused_names_stay_with_their_cause_and_stop_no_other(party, tab):
    party.arrive("Ana", "Zoe")
    tab.tap("Rest Zoe").tap(ADD, guests=f"Ben\nana, {'W' * 25}\r\nCy\tBEN\n\nZoe;Di")
    assert list(party.guests) == ["Ana", "Zoe", "Ben", "Cy", "Di"]
    assert tab.struck == ["Ben", "Cy", "Di"]
    assert "Already on the list: ana, BEN." in tab.notice
    assert f"won’t do: {'W' * 25}." in tab.notice
    assert "and resting: Zoe." in tab.notice


def test_a_name_that_is_taken_on_its_way_stops_no_other(party, tab, monkeypatch):
    send = Tab._send

    def overtaken(self, requests):
        if "Ben" not in party.guests:
            party.api.post(f"{party.path}/guests", {"name": "Ben"})
        return send(self, requests)

    monkeypatch.setattr(Tab, "_send", overtaken)
    tab.tap(ADD, guests="Ana, Ben, Cy")
    assert (list(party.guests), tab.struck) == (["Ben", "Ana", "Cy"], ["Ana", "Cy"])
    assert tab.notice.startswith("Already on the list: Ben.")


def test_a_long_list_goes_in_under_the_rate_limit_until_the_night_is_full(party, tab):
    names = [f"Guest{number}" for number in range(1, 406)]
    tab.batches.clear()
    tab.tap(ADD, guests="\n".join(names))
    assert list(party.guests) == tab.struck == names[:400]
    assert "no room for Guest401, Guest402, Guest403 and 2 more." in tab.notice
    sizes, waits = zip(*tab.batches, strict=True)
    assert 2 * max(sizes) < Rate.WRITES.most
    assert all(waits[1:])
    assert "400 guests" in tab.text("side")
    assert len(tab.buttons) < 70


def test_a_second_tap_sends_no_name_twice_and_no_round_is_seated_meanwhile(party, tab):
    names = [f"Guest{number}" for number in range(12)]
    adding, seating = tab.aim(ADD), tab.aim("Seat round 1")
    tab.post(adding, adding, seating, fields={"guests": ",".join(names)})
    assert [request["body"] for request in tab.sent[1:]] == [{"name": name} for name in names]
    assert "still being changed" in tab.notice


def test_a_guest_is_found_by_name_by_state_or_by_turning_pages(party, tab):
    def on_show():
        return [label[5:] for label in tab.buttons if label.startswith("Edit ")]

    party.crowd(24).tap(ADD, guests="Chloé")
    assert on_show()[0] == "Guest1"
    tab.tap("Previous page of the guests")
    assert on_show() == ["Chloé"]
    tab.tap("Find", search=" GUEST2")
    assert on_show() == ["Guest2", "Guest20", "Guest21", "Guest22", "Guest23", "Guest24"]
    tab.tap("Rest Guest21").tap("Resting: 1")
    assert on_show() == ["Guest21"]
    tab.tap("No phone: 1")
    assert on_show() == ["Chloé"]
    assert "Nobody matches" in tab.tap("Find", search="Zoe").text("side")
    assert "1 to 12 of 25" in tab.tap("Everyone").text("side")


def test_a_listed_guest_is_marked_until_a_phone_claims_the_name(party, tab):
    assert "Ana No phone yet" in tab.tap(ADD, guests="Ana").text("side")
    party.arrive("Ana")
    assert "No phone" not in tab.text("side")


def test_a_guest_rests_wakes_and_is_renamed(party, tab):
    party.arrive("Ana", "Ben")
    assert "Ana Resting" in tab.tap("Rest Ana").text("side")
    tab.tap("Wake Ana").tap("Edit Ana")
    assert "merge the two" in tab.tap("Save", name="ben").text("dialog-notice")
    assert tab.tap("Save", name="Anna").text("sheet") == ""
    assert party.guests["Anna"]["resting"] is False


@pytest.mark.parametrize("kept", [0, 1], ids=["old phone", "new phone"])
def test_a_merge_keeps_the_chosen_phone_and_the_first_name(party, tab, kept):
    party.crowd(8)
    names = "Anastasia", "Nastasia"
    tokens, phone = party.arrive(*names), party.guests[names[kept]]["id"]
    tab.tap("Edit Nastasia").tap("Merge with another guest")
    assert next(iter(tab.buttons)) == "Anastasia"
    assert next(iter(tab.tap("Find", twin="guest8").buttons)) == "Guest8"
    tab.tap("Find", twin="").tap("Anastasia").tap("Yes, merge them", phone=phone)
    assert list(party.guests)[8:] == ["Anastasia"]
    assert [reads(party, "Anastasia", token) for token in tokens] == [kept == 0, kept == 1]


def test_a_merge_with_a_listed_name_keeps_the_only_phone_and_is_awake_if_either_was(party, tab):
    tab.tap(ADD, guests="Robert")
    (token,) = party.arrive("Bob")
    tab.tap("Rest Bob").tap("Edit Robert").tap("Merge with another guest").tap("Bob")
    assert "Only Bob has a phone" in tab.text("sheet")
    tab.tap("Yes, merge them")
    assert (list(party.guests), reads(party, "Robert", token)) == (["Robert"], True)
    assert party.guests["Robert"]["resting"] is False


def test_two_who_sat_together_are_not_merged(party):
    tab = party.crowd(3).tap("Seat round 1").tap("Start all tables")
    tab.tap("Edit Guest1").tap("Merge with another guest").tap("Guest2").tap("Yes, merge them")
    assert ("have sat at one table" in tab.notice, len(party.guests)) == (True, 3)


def test_a_new_phone_gets_a_private_link_and_the_old_one_is_signed_out(party, tab):
    (old,) = party.arrive("Ana")
    shown = tab.tap("Edit Ana").tap("Move to a new phone").text("sheet")
    link = f"/play/{party.overview['code']}#id={party.id}&guest={party.guests['Ana']['id']}&token="
    new = re.search(re.escape(link) + r"(\S+)", shown)[1]
    assert (reads(party, "Ana", old), reads(party, "Ana", new)) == (False, True)


@pytest.mark.parametrize(
    "way", [["Edit Rude", "Erase this guest"], ["Open Table 1", "Edit Rude", "Erase name: Rude"]]
)
def test_a_guest_is_erased_from_the_whole_night_after_a_warning(party, tab, way):
    party.arrive("Rude", "Ana", "Ben", "Cy")
    for label in ["Seat round 1", "Start all tables", *way]:
        tab.tap(label)
    assert "Erase Rude from the whole night?" in tab.text("sheet")
    assert "Rude" in party.guests
    assert "Rude" not in tab.tap("Yes, erase them").text()
    assert "Rude" not in str([party.overview, tab.memory])


def test_a_tap_on_a_guest_who_has_just_gone_says_so(party, tab):
    party.arrive("Ana")
    moving = tab.tap("Edit Ana").aim("Move to a new phone")
    editing = tab.tap("Close").aim("Edit Ana")
    party.send("DELETE", f"{party.path}/guests/{party.guests['Ana']['id']}")
    assert [tab.post(tap).notice for tap in (editing, moving)] == ["That is no longer here."] * 2


def test_someone_who_is_only_in_the_league_is_found_and_erased(party, tab):
    party.arrive("Rude")
    party.crowd(2).tap("Seat round 1").tap("Start all tables")
    tab.tap("End all games").tap("Yes, end them")
    party.arrive(*(f"Later{number}" for number in range(300)))
    tab.tap("Next week’s night").tap("Open it")
    assert "Rude" in tab.text("stage")
    tab.tap("Find", search="rude").tap("Erase name: Rude").tap("Yes, erase them")
    assert "Rude" not in str(tab.session)
