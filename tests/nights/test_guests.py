"""Who is who in a night."""

from gamenight.nights import doors, places
from gamenight.nights.doors import Arrival
from tests.games.tabletop import refused
from tests.nights.hall import Hall


def names(hall):
    return [guest.label for guest in hall.overview().guests]


def test_a_seat_is_a_guest_s_by_their_string_and_else_by_their_name():
    hall = Hall()
    hall.table("Ana", ("Bo", "bo"), "Cléo", target=1).start().award("p2")
    hall.table("ANA", ("Bob", "bo"), ("Cléo", "cleo"), target=1).start().award("p2")
    assert hall.standings() == [("Bob", 2, 2, 2), ("ANA", 2, 0, 0), ("Cléo", 2, 0, 0)]


def test_no_later_join_moves_a_result():
    hall = Hall()
    hall.table("Bo", "Ana", "Cy", target=1).start().award("p2")
    hall.table(("Ana", "first phone"))
    hall.table(("Ana", "second phone"))
    hall.table("Ana")
    assert (hall.standings()[0], names(hall)[3:]) == (("Ana", 1, 1, 1), ["Ana 2", "Ana 3"])


def test_neither_a_name_nor_a_string_reaches_a_guest_who_has_a_token():
    hall = Hall()
    ana = hall.arrive("Ana", "phone")
    table = hall.table()
    theirs = table.seat(ana)
    table.seat(hall.arrive("Bo")), table.seat(hall.arrive("Cy"))
    table.start().leave(theirs)
    assert table.join("Ana", guest="phone") != theirs
    assert (table.seat(ana), table.players[0].name) == (theirs, "Ana 2")
    hall.table("Bo")
    assert names(hall) == ["Ana", "Bo", "Cy", "Ana 2", "Bo 2"]


def test_a_string_wins_a_seat_back_and_a_name_does_not():
    table = Hall().table(("Ana", "phone"), "Bo", "Cy", "Dev").start().leave("p1").leave("p2")
    assert (table.join("Ana", guest="phone"), table.join("Bo")) == ("p1", "p5")


def test_a_guest_whose_seat_has_another_token_gets_no_second():
    hall = Hall()
    table, ana = hall.table(), hall.arrive("Ana")
    table.readmit(table.seat(ana))
    with refused("unauthorized"):
        table.seat(ana)


def test_a_listed_name_is_claimed_once_even_in_a_locked_night():
    hall = Hall()
    hall.control("lock")
    listed = hall.arrive("Ana", host=True)
    with refused("name_taken"):
        hall.arrive("ana", host=True)
    assert (listed.claimed, hall.arrive("ANA") is listed, listed.claimed) == (False, True, True)
    with refused("name_taken"):
        hall.arrive("Ana")


def test_a_listed_namesake_is_claimed_by_the_label_on_the_screens():
    hall = Hall()
    hall.arrive("Dan")
    hall.table().join("Dan", host=True)
    assert (hall.arrive("dan 2").id, names(hall)) == ("g2", ["Dan", "Dan 2"])


def test_a_locked_or_full_night_takes_no_new_guest_by_any_code():
    hall = Hall(398)
    table = hall.table(("Ana", "phone")).leave("p1")
    hall.control("lock")
    for way_in in (hall.arrive, table.join):
        with refused("locked"):
            way_in("Bo")
    table.join("Ana", guest="phone"), table.join("Bo", host=True)
    hall.control("unlock")
    for way_in in (hall.arrive, table.join):
        with refused("night_full"):
            way_in("Cy")


def test_a_phone_that_sat_at_a_table_claims_its_guest_at_the_night_s_door():
    hall = Hall()
    hall.table(("Ana", "phone"), "Bo")
    with refused("name_taken"):
        hall.arrive("Bo")
    assert hall.arrive("Anna", "phone").id == "g1"


def test_a_string_that_took_a_guest_over_by_name_wins_neither_their_token_nor_a_seat():
    hall = Hall(3)
    first = hall.table("Una", "Bo", "Cy", "Dev").start().award("p2").leave("p1")
    hall.table(("Una", "a stranger"))
    with refused("name_taken"):
        hall.arrive("Una", "a stranger")
    assert first.join("Una", guest="a stranger") == "p5"
    first.control("end")
    with refused("name_taken"):
        hall.seat(table_size=7)[0].join("Una", guest="a stranger")


def test_a_guest_with_no_token_takes_their_round_s_seat_by_their_string_once():
    hall = Hall(3)
    hall.table(("Tom", "phone"))
    (table,) = hall.seat()
    seat = table.join("Tom", guest="phone")
    assert (table.table.player(seat).token, len(table.players)) == ("t", 4)
    with refused("name_taken"):
        table.join("Tom", guest="phone")


def test_renaming_a_seat_takes_no_name_from_a_guest_who_has_a_token():
    hall = Hall()
    table = hall.table("Early")
    seat, _ = table.seat(hall.arrive("Ana")), hall.arrive("Cy")
    for player in ("p1", seat):
        doors.rename_by_seat(hall.night, table.table, player, "Cy")
    assert names(hall) == ["Cy 2", "Ana", "Cy"]


def test_a_guest_with_two_seats_that_left_comes_back_to_the_one_with_their_points():
    hall = Hall()
    table, ana, again = hall.table("Bo", "Cy", "Dev"), hall.arrive("Ana"), hall.arrive("Anna")
    first = table.seat(ana)
    table.start().award(first).leave(table.seat(again))
    hall.night.merge(again, ana)
    assert table.leave(first).seat(ana) == first


def test_an_erased_guest_keeps_a_neutral_row_and_stays_out():
    hall = Hall()
    hall.table("Ana", ("Rude", "phone"), "Cy", target=1).start().award("p2")
    hall.guests.erase(hall.guests.get("g2"), "fr")
    assert (hall.standings()[0], names(hall)) == (("Invité 2", 1, 1, 1), ["Ana", "Cy"])
    assert (hall.overview().tables[0].guests, hall.guests.by_token()) == (("g1", "g3"), {})
    for way_in in (hall.arrive, hall.table().join):
        with refused("removed"):
            way_in("Sorry", guest="phone")
    with refused("not_found"):
        hall.guests.get("g2")


def test_merging_adds_results_up_unless_the_two_sat_together():
    hall = Hall()
    first = hall.table("Bo", "Ana", "Cy", target=1).start().award("p2")
    second, anna = hall.table("Bo", target=2), hall.arrive("Anna")
    second.seat(anna), second.join("Cy")
    second.start().award("p2")
    bo, ana, *_ = hall.guests
    with refused("sat_together"):
        hall.night.require_apart(ana, bo)
    hall.night.require_apart(anna, ana)
    hall.night.merge(anna, ana)
    assert (hall.standings()[0], ana.token) == (("Ana", 2, 1, 2), anna.token)
    hall.night.merge(hall.arrive("Ann"), ana)
    hall.delete(first)
    second.control("undo")
    assert (hall.standings()[0], ana.token) == (("Ana", 1, 0, 0), anna.token)


def test_a_seat_takes_its_guest_s_name_and_token():
    table = Hall().table("Ana", "Bo", "Cy", "Dev").start().leave("p4")
    assert (
        places.renamed(table.table, "p1", "Ana") is places.renamed(table.table, "p9", "Zoe") is None
    )
    table.apply(places.renamed(table.table, "p4", "BO"))
    assert table.players[3].name == "BO 2"
    assert places.rekeyed(table.table, "p1", "new", {"another"}) is None
    assert places.rekeyed(table.table, "p4", "new", None) is None
    assert places.rekeyed(table.table, "p1", "new", None).table.player("p1").token == "new"


def test_a_name_that_only_passed_through_a_lobby_is_not_seated():
    hall = Hall()
    hall.table("Bo", "Cy", "Dev").start()
    table = hall.table("Anna", "Bo")
    for player in ("p1", "p2"):
        doors.leave_lobby(hall.night, table.table, player)
    assert [guest.name for guest in hall.guests if guest.resting] == ["Anna"]


def test_next_week_has_the_guests_resting_and_a_league_that_adds_up():
    hall = Hall(3)
    (table,) = hall.seat(options={"target": 1})
    table.start().award("p2")
    winner, later = hall.overview().standings[0], hall.next_week()
    assert (hall.overview().league, later.standings()) == (None, [])
    assert later.guests.by_token() == hall.guests.by_token()
    assert all(guest.resting for guest in later.guests)
    table.control("undo")
    for guest in (*later.crowd(2), later.guests.get(winner.guest)):
        doors.come_back(later.ledger, guest, Arrival(guest.name))
    assert later.overview().guests[-1].id == winner.guest
    later.seat()[0].start()
    assert later.standings("league")[0] == (winner.name, 2, 1, 1)


def test_next_week_invites_the_latest_three_hundred_and_keeps_every_total():
    hall = Hall(310)
    hall.seat(table_size=12)
    hall.control("start"), hall.control("end")
    hall.guests.erase(hall.arrive("Nobody", host=True), "en")
    second = hall.next_week()
    assert (next(iter(second.guests)).id, len(second.overview().league)) == ("g11", 310)
    doors.come_back(second.ledger, second.guests.get("g11"), Arrival("Keen"))
    second.crowd(5)
    third = second.next_week()
    invited = {guest.id for guest in third.guests}
    assert [guest in invited for guest in ("g11", "g16", "g17")] == [True, False, True]
    assert (len([*third.guests]), len(third.overview().league)) == (300, 310)
