"""Simultaneous requests to one night, on two processes and a real Redis."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from threading import Barrier

import pytest
from msgspec.structs import replace

from gamenight.nights.controls import Pause
from gamenight.service.callers import Caller, Role
from gamenight.service.commands.night_controls import FEW_TABLES, command_for
from gamenight.service.commands.timers import settle, settle_together
from gamenight.service.commit import effects, night_loop
from gamenight.service.commit.limits import Toll
from gamenight.service.commit.writes import Write
from gamenight.service.service import Service
from gamenight.sessions.progress import Change
from gamenight.store.batch import Batch
from tests.api.calls import at_once, call, outcomes, sentence, types

thrice = pytest.mark.parametrize("attempt", range(3))
AFFINITY_SEATS = 8


@pytest.fixture
def service(pair_settings):
    return Service(pair_settings)


def together(jobs):
    barrier = Barrier(len(jobs))

    def do(job):
        barrier.wait()
        return job()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(do, jobs))


def round_twice(night, keys):
    request = night.api, "POST", f"{night.path}/rounds", {"game": "affinity", "table_size": 8}
    return [partial(call, *request, night.token, key=k, replica=n) for n, k in enumerate(keys)]


def table_ids(view):
    return [table["id"] for table in view["tables"]]


@thrice
def test_a_round_sent_twice_at_once_with_one_key_is_made_once(pair, night, attempt):
    night.crowd(16)
    replies = together(round_twice(night, [secrets.token_hex(16)] * 2))
    assert outcomes(replies) == ["ok", "ok"]
    made = table_ids(pair.get(night.path))
    assert [table_ids(reply.json()) for reply in replies] == [made, made]
    assert len(made) == 2


@thrice
def test_a_round_sent_twice_at_once_with_two_keys_leaves_one_round(pair, night, attempt):
    night.crowd(16)
    replies = together(round_twice(night, [secrets.token_hex(16) for _ in range(2)]))
    assert outcomes(replies) == ["ok", "ok"]
    made = [name for reply in replies for name in table_ids(reply.json())]
    left = [name for name in made if call(pair, "GET", f"/sessions/{name}").is_success]
    assert left in (made[:2], made[2:])
    assert table_ids(pair.get(night.path)) == table_ids(overview := night.overview()) == left
    assert overview["round"]["number"] == 1


@thrice
@pytest.mark.parametrize("keys", [1, 2])
def test_guests_who_come_as_a_round_is_seated_have_one_seat_or_wait(pair, night, keys, attempt):
    night.crowd(14)
    sending = round_twice(night, ([secrets.token_hex(16) for _ in range(keys)] * 2)[:2])
    replies = together([*sending, *(partial(night.arrive, f"Late {n}") for n in range(4))])
    assert outcomes(replies[:2]) == ["ok", "ok"]

    tables, guests = pair.get(night.path)["tables"], night.overview()["guests"]
    assert sorted(guest["id"] for guest in guests) == sorted(night.tokens)
    assert len(guests) == 18
    seats = [(player["name"], table["id"]) for table in tables for player in table["players"]]
    assert sorted(seats) == sorted((g["name"], g["table"]) for g in guests if g["table"])
    assert len(seats) == min(len(guests), AFFINITY_SEATS * len(tables))
    for guest in guests[14:]:
        if guest["table"]:
            assert pair.get(f"/sessions/{guest['table']}", night.tokens[guest["id"]])["you"]


@thrice
def test_of_those_who_claim_a_listed_name_at_once_one_gets_it(pair, night, attempt):
    listed = night.arrive("Ana", night.token)
    night.crowd(2)
    (table,) = table_ids(night.seat("affinity"))
    replies = at_once(pair, [(f"{night.path}/guests", {"name": "Ana"}, None)] * 4)
    assert outcomes(replies) == [*["name_taken"] * 3, "ok"]
    (won,) = (reply.json() for reply in replies if reply.is_success)
    view = pair.get(f"/sessions/{table}", won["token"])
    names = {player["id"]: player["name"] for player in view["players"]}
    assert (won["guest"]["id"], names[view["you"]["player"]]) == (listed, "Ana")
    assert [guest["claimed"] for guest in night.overview()["guests"]] == [True] * 3


def make_overdue(service, table):
    """No timer is both short enough to wait for, and sure to outlast the vote before it."""
    before = service.sessions.load(table.id)
    clock = replace(before.table.session.clock, deadline=before.now)
    change = Change(before.table.having(clock=clock))
    effects.save(service, batch := Batch(), before, change, before.now)
    assert service.store.commit(batch)


def run_job(service, tables):
    """As a worker does."""
    names = [table.id for table in tables]
    if settle_together(service, names) is None:
        for name in names:
            settle(service, name)


def guessing(night, tables):
    """Tables of three, each at its first sentence."""
    night.crowd(3 * tables)
    options = {"harmony_goal": 3, "reveal_seconds": 0}
    night.seat("affinity", table_size=3, minutes=30, options=options)
    night.control("start")
    for table in (seated := night.tables()):
        for player, token in table.tokens.items():
            night.api.post(f"{table.path}/moves", sentence(table, player), token)
    return seated


def right_move(table, kind):
    board = table.view()["board"]
    meant = table.view(board["sentence"]["author"])["you"]["emotion"]
    return partial(table.move, board["totem"], kind, emotion=meant)


def test_points_scored_at_once_by_moves_and_by_timers_all_reach_the_standings(service, night):
    tables = guessing(night, 10)
    for _ in range(3):
        jobs = [partial(run_job, service, timed) for timed in (tables[:2], tables[2:4])]
        for table in tables[:4]:
            right_move(table, "vote")()
            make_overdue(service, table)
        together([*jobs, *(right_move(table, "guess") for table in tables[4:])])

    assert [row[1:] for row in night.standings()] == [(1, 1, 1)] * 30
    rows = night.overview()["tables"]
    assert [(row["status"], row["scores"][0]["points"]) for row in rows] == [("finished", 3)] * 10


def cut_in(service, step, other):
    """`other` comes just before each of this service's calls of that kind, with their number."""
    proceed, calls = getattr(service.store, step), count()
    setattr(service.store, step, lambda *given: (other(next(calls)), proceed(*given))[1])


def pause(service, night):
    host = Caller.of(Role.OWNER, night.token, service.settings)
    write = Write(host, Toll(service, None), "controls", None)
    night_loop.run(service, night.id, command_for(Pause()), write)


def test_a_guest_who_comes_between_a_control_s_reads_does_not_fail_it(service, night):
    (table,) = guessing(night, 1)
    cut_in(service, "records", lambda number: number or night.arrive("Late"))
    pause(service, night)
    assert types(table)[-2:] == ["join", "pause"]
    assert [row[1:] for row in night.standings()] == [(1, 0, 0)] * 4


def test_a_guest_who_comes_between_a_timer_s_reads_does_not_fail_it(service, night):
    (table,) = guessing(night, 1)
    right_move(table, "vote")()
    make_overdue(service, table)
    # The first such read is of the ledger, and the second of the table's scorecard.
    cut_in(service, "fields", lambda number: number == 1 and night.arrive("Late"))
    assert settle(service, table.id) is not None
    assert [row[1:] for row in night.standings()] == [(1, 0, 1), *[(1, 0, 0)] * 3]


def test_a_table_that_keeps_moving_does_not_hold_a_control_back_from_the_others(service, night):
    first, *_, last = tables = guessing(night, FEW_TABLES + 2)
    vote = right_move(last, "vote")
    cut_in(service, "commit", lambda _: first.view()["status"] == "playing" and vote())
    pause(service, night)
    logs = [types(table) for table in tables]
    assert [(log[-1], log.count("pause")) for log in logs] == [("pause", 1)] * len(tables)
    assert logs[-1].count("vote") == 2
    assert night.overview()["round"]["deadline"] is None
