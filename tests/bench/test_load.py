"""The benchmark's clients, against real servers."""

import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from bench import servers
from bench.load.hall import open_hall
from bench.load.ours import OurTable
from bench.load.party import open_party
from bench.load.strategy import MOVES_A_ROUND
from bench.rows import audience, contention, night


def run_apart(coroutine):
    """Playwright keeps an event loop running in the tests' own thread."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def test_the_load_is_a_real_round_seen_by_six_clients_and_every_process_is_counted():
    async def play(server):
        async with open_hall(server, 1, OurTable.start) as hall:
            (table,) = hall.tables
            await hall.connect()
            run = await hall.run(MOVES_A_ROUND)
            await table.choices()
            return run, await table.events(), [table.view(seat)["you"] for seat in range(6)]

    with servers.gamenight() as server:
        run, events, yous = run_apart(play(server))
    played = Counter(event["type"] for event in events)
    assert [played[name] for name in ("compose", "vote", "guess", "reshuffle")] == [6, 24, 6, 1]
    assert len({you["player"] for you in yous}) == 6
    assert len(run.latencies) == MOVES_A_ROUND
    assert min(run.latencies) > 0
    assert set(run.cpu_ms_by_role) == {"redis", "api", "worker"}
    assert run.cpu_ms_by_role["api"] > 0


def test_a_move_that_is_lost_is_counted(monkeypatch):
    send, sent = OurTable.send, []

    async def lose_the_first(table, move):
        sent.append(move)
        if len(sent) > 1:
            await send(table, move)

    monkeypatch.setattr(OurTable, "send", lose_the_first)
    (figure,) = run_apart(contention.measure(quick=True))
    assert (figure.runs, figure.verdict) == ([1], "MISSED")


def test_the_audience_s_answers_are_counted_from_the_players_own_streams():
    *_, missing, replies = run_apart(audience.measure(quick=True))
    assert (missing.runs, missing.verdict) == ([0], "met")
    assert min(replies.runs) > 0


def test_a_night_is_measured_on_what_it_streams_and_a_stream_that_ends_is_a_failure():
    async def lose_the_streams(server):
        async with open_party(server, 3) as party:
            await party.follow_guests()
            await party.follow_overview()
            server.held.close()
            await asyncio.wait(party.listeners)

    with servers.gamenight("api") as server:
        cpu, size = run_apart(night.history(server, rounds=1, runs=1))
        with pytest.raises(RuntimeError, match="4 of a night's streams closed"):
            run_apart(lose_the_streams(server))
    assert min(*cpu.runs, *cpu.baseline) > 0
    # Only the overview of the night with a past has tables that have finished.
    assert size.runs[0] > size.baseline[0] > 0
