"""Simultaneous requests to one night, on two processes and a real Redis."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from msgspec.structs import replace

from gamenight.service.commands.timers import settle, settle_together
from gamenight.service.commit import effects
from gamenight.service.service import Service
from gamenight.sessions.progress import Change
from gamenight.store.batch import Batch
from tests.api.calls import at_once, call, outcomes, sentence
from tests.harness.night import HostedNight

thrice = pytest.mark.parametrize("attempt", range(3))
AFFINITY_SEATS = 8


@pytest.fixture
def night(pair):
    return HostedNight(pair)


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


def test_points_scored_at_once_by_moves_and_by_timers_all_reach_the_standings(
    pair, pair_settings, night
):
    service = Service(pair_settings)
    night.crowd(30)
    night.seat("affinity", table_size=3, options={"harmony_goal": 3, "reveal_seconds": 0})
    night.control("start")
    tables = night.tables()
    for table in tables:
        for player, token in table.tokens.items():
            pair.post(f"{table.path}/moves", sentence(table, player), token)

    for _ in range(3):
        jobs = [partial(run_job, service, timed) for timed in (tables[:2], tables[2:4])]
        for table in tables:
            board = table.view()["board"]
            meant = table.view(board["sentence"]["author"])["you"]["emotion"]
            if table in tables[:4]:
                table.move(board["totem"], "vote", emotion=meant)
                make_overdue(service, table)
            else:
                jobs.append(partial(table.move, board["totem"], "guess", emotion=meant))
        together(jobs)

    assert [row[1:] for row in night.standings()] == [(1, 1, 1)] * 30
    rows = night.overview()["tables"]
    assert [(row["status"], row["scores"][0]["points"]) for row in rows] == [("finished", 3)] * 10
