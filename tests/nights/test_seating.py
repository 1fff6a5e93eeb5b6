"""Rounds: who is seated, at tables of what size, and with whom."""

from collections import defaultdict
from itertools import combinations
from random import Random

import pytest

from gamenight.games.registry import GAMES
from gamenight.nights import places, seating
from tests.games.tabletop import builtin_cards, refused
from tests.nights.hall import Hall


def companies(hall):
    return [table.row.guests for table in hall.ledger.round_tables()]


def repeated_pairs(games):
    pairs = [frozenset(pair) for game in games for pair in combinations(game, 2)]
    return len(pairs) - len({*pairs})


@pytest.mark.parametrize(("guests", "size", "rounds"), [(40, 5, 4), (32, 4, 5), (400, 5, 2)])
def test_no_pair_meets_twice(guests, size, rounds):
    for seed in range(1200 // guests // rounds):
        hall, games = Hall(guests, seed=seed), []
        for _ in range(rounds):
            hall.seat(table_size=size)
            games += companies(hall)
            hall.control("start")
            hall.control("end")
        assert ({*map(len, games)}, repeated_pairs(games)) == ({size}, 0)


def test_where_some_must_meet_again_the_fewest_do_and_the_search_rests():
    first, breaths = [[*"abcd"], [*"efgh"]], []
    second = seating.mixed([*"abcdefgh"], [4, 4], first, "seed", lambda: breaths.append(1))
    assert (repeated_pairs(first + second), len(breaths) > 1) == (4, True)
    assert sorted(map(len, seating.mixed([*"abc"], [2, 1], [[*"abc"]], "seed"))) == [1, 2]


@pytest.mark.parametrize("seed", range(25))
def test_each_guest_who_is_not_resting_has_one_seat_at_a_table_that_can_start(seed):
    random, hall = Random(seed), Hall(4)
    for _ in range(3):
        hall.crowd(random.randrange(25))
        for guest in [*hall.guests][4:]:
            guest.resting = random.random() < 0.2
        game = GAMES[random.choice([*GAMES])]
        options = {"teams": True} if "aficionado" in game.id and random.random() < 0.5 else {}
        sizes = game.seat_range(game.options(options))
        tables = hall.seat(game.id, options=options, table_size=random.choice(sizes))
        seated = [guest for company in companies(hall) for guest in company]
        assert sorted(seated) == sorted(guest.id for guest in hall.guests if not guest.resting)
        assert max(map(len, companies(hall))) - min(map(len, companies(hall))) <= 1
        late = hall.crowd(random.randrange(4))
        assert all(sum(g.id in company for company in companies(hall)) <= 1 for g in late)
        assert [table.start_refusal for table in tables] == [None] * len(tables)
        if random.random() < 0.7:
            hall.control("start")
            hall.control("end")


@pytest.mark.parametrize(
    ("guests", "wanted", "sizes"),
    [(40, 5, [5] * 8), (7, 5, [4, 3]), (11, 5, [6, 5]), (5, 3, [5]), (9, 8, [5, 4]), (2, 5, [])],
)
def test_tables_come_as_near_the_size_as_the_game_allows(guests, wanted, sizes):
    assert seating.table_sizes(guests, wanted, range(3, 9)) == sizes


def test_a_final_seats_neighbours_in_the_standings_and_newcomers_last():
    hall = Hall(6)
    for table in hall.seat(table_size=3, options={"target": 2}):
        table.start().award("p2", "p3", "p2")
    order = [row.guest for row in hall.overview().standings] + [g.id for g in hall.crowd(3)]
    hall.seat(table_size=3, seating="standings")
    assert companies(hall) == [tuple(order[n : n + 3]) for n in (0, 3, 6)]


def test_a_guest_in_another_game_is_left_to_it():
    hall = Hall(3)
    other = hall.table("Ana", "Bo", "Cy").start()
    hall.seat()
    assert [guest.table == other.id for guest in hall.overview().guests] == [False] * 3 + [True] * 3
    assert [sorted(company) for company in companies(hall)] == [["g1", "g2", "g3"]]


def test_a_round_that_never_started_is_seated_afresh_under_its_number():
    hall = Hall(6)
    hall.seat()
    (kept,) = hall.seat("affinity")
    assert (hall.overview().round.number, [t.id for t in hall.overview().tables]) == (1, [kept.id])
    kept.start().control("end")
    hall.seat()
    assert hall.overview().round.number == 2


def test_a_latecomer_joins_the_smallest_table_with_room_or_waits():
    hall = Hall(13)
    larger, smaller = hall.seat("affinity", table_size=7)
    hall.control("start")
    hall.crowd(4)
    seats = [guest.table for guest in hall.overview().guests[13:]]
    assert seats == [smaller.id, larger.id, smaller.id, None]


def test_a_latecomer_does_not_keep_a_lobby_from_starting():
    hall = Hall(3)
    by_part = defaultdict(list)
    for card in builtin_cards("affinity"):
        by_part[card.part].append(card)
    few = [c for cards in by_part.values() for c in cards[:12]]
    (table,) = hall.seat("affinity", cards=few)
    hall.crowd(1)
    assert (len(table.players), table.start_refusal) == (3, None)
    with refused("deck_too_small"):
        hall.seat("affinity", cards=few)
    with refused("deck_too_small"):
        hall.seat("affinity", cards=few[:3])


def test_what_stands_in_a_round_s_way_says_what_to_do():
    hall = Hall(2)
    with refused("too_few_players") as refusal:
        hall.seat("affinity")
    assert "needs 3 guests, and the night has 2" in str(refusal.value)
    hall.crowd(398)
    with refused("invalid") as refusal:
        hall.seat("affinity", table_size=9)
    assert refusal.value.errors == {"table_size": "This game takes 3 to 8 players."}
    with refused("night_full") as refusal:
        hall.seat(table_size=2, options={"target": None})
    assert "larger" in str(refusal.value)
    hall.seat()[0].start()
    with refused("round_in_play"):
        hall.seat()
    hall.control("finish")
    with refused("wrong_phase"):
        hall.seat()


def test_a_lobby_spares_a_guest_only_if_both_tables_can_then_start():
    hall = Hall(10)
    large, small, short = hall.seat("affinity", table_size=3)

    def can_spare(table):
        guest = hall.night.guest_at(table.table, "p1")
        return places.can_spare(hall.night, table.table, guest, short.table)

    short.leave("p1")
    assert (can_spare(large), can_spare(small)) == (True, False)
    short.leave("p2")
    assert not can_spare(large)
