"""The moves that the server makes itself, through crashes and with nobody at the table."""

import secrets
from datetime import datetime
from itertools import pairwise, takewhile

import pytest

from gamenight.service.commands import timers
from gamenight.service.service import Service
from gamenight.store.keys import Keys
from gamenight_workers.dispatcher import LEASE_MS
from tests.harness.waiting import wait_for

# Time enough to see one move, and to kill before the next.
SLOW_SECONDS = 3
UNTIMED = {"compose_seconds": None, "guess_seconds": None, "reveal_seconds": None}


@pytest.fixture
def roles(launcher):
    started = [launcher.role(name, wait=False) for name in ("api", "worker")]
    yield [role.ready() for role in started]
    for role in started:
        assert "Traceback" not in role.log


@pytest.fixture
def api(roles, connect):
    return connect(roles[0].url)


@pytest.fixture
def crash(roles, settings):
    """Kills both roles, and starts them again. Returns the view that `table` had in between.

    A kill seldom falls between a lease and its commit, so a job is lost and one doubled on purpose.
    """
    (server, worker), service = roles, Service(settings)

    def crash(table):
        worker.kill()
        server.kill()
        server.start().ready()
        between = table.view()
        wait_for(
            lambda: (
                service.store.lease(service.store.keys.deadlines, 1, LEASE_MS).due == [table.id]
            ),
            "the move to be due",
        )
        worker.start()
        table.wait_for(lambda view: view["version"] > between["version"])
        timers.settle(service, table.id)
        return between

    return crash


def played(table):
    """The log from the start, once it is known to have no gap, without the turns' openings."""
    events = table.events()
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    return [event for event in events if event["turn"] and event["type"] != "turn_opened"]


def turns(table):
    return table.client.get(f"{table.path}/turns")["items"]


def with_bots(api, paces, **options):
    """The first bot, p1, has the totem. The one person is p2."""
    table = api.table("affinity", 0, start=False, options=UNTIMED | options)
    table.add_bot(paces[0])
    table.join("Ana")
    for pace in paces[1:]:
        table.add_bot(pace)
    table.control("start")
    return table


def narrated(api, **options):
    return api.table("aficionado", 1, options={"narrator": True, **options})


def test_a_crash_in_a_bot_s_turn_loses_and_doubles_nothing(api, crash):
    table = with_bots(api, (SLOW_SECONDS, 0))
    table.play(until=lambda view: {"p2", "p3"} <= set(view["board"]["composed"]))
    assert crash(table)["board"]["composed"] == ["p2", "p3"]

    sentence = table.wait_for(lambda view: view["phase"] == "guessing")["board"]["sentence"]
    table.move("p2", "vote", emotion="creepy")
    assert crash(table)["phase"] == "guessing"

    board = table.wait_for(lambda view: view["phase"] == "revealing")["board"]
    log = [(event["type"], event["player"]) for event in played(table)]
    assert sorted(log[1:3]) == [("compose", "p2"), ("compose", "p3")]
    assert log[3:] == [("compose", "p1"), ("vote", "p2"), ("guess", "p1"), ("turn_settled", None)]
    assert [(turn["text"], turn["guess"]) for turn in turns(table)] == [
        (sentence["text"], "creepy")
    ]
    assert board["harmony"] + board["discord"] == 1


def test_a_crash_between_the_narrator_s_parts_loses_doubles_and_hurries_none(api, crash):
    table = narrated(api, part_seconds=SLOW_SECONDS, buzz_seconds=None, reveal_seconds=None)
    first = table.wait_for(lambda view: view["board"]["parts"])["board"]["parts"]
    assert crash(table)["board"]["parts"] == first

    parts = table.wait_for(lambda view: view["phase"] == "open")["board"]["parts"]
    table.move("p1", "pass")
    log = played(table)
    assert [event["type"] for event in log] == ["start", *["read"] * 3, "pass", "turn_settled"]
    assert [event["part"] for event in log[1:4]] == [1, 2, 3]
    for earlier, later in pairwise(datetime.fromisoformat(event["at"]) for event in log[1:4]):
        assert (later - earlier).total_seconds() >= SLOW_SECONDS
    assert [turn["parts"] for turn in turns(table)] == [parts]
    assert parts[:1] == first


def test_a_table_whose_people_have_gone_pauses_and_costs_no_work(api, redis, settings):
    ignored_narrator = narrated(api, part_seconds=0, buzz_seconds=1, reveal_seconds=0)
    ignored_bots = with_bots(api, (0, 0), compose_seconds=1)
    # These two are left with a move of the server's still to come.
    left_narrator = narrated(api, part_seconds=60)
    left_bots = with_bots(api, (30, 30, 30))
    for table in left_narrator, left_bots:
        ((player, token),) = table.tokens.items()
        api.send("DELETE", f"{table.path}/players/{player}", token=token)

    tables = [ignored_narrator, ignored_bots, left_bots, left_narrator]
    views = [table.wait_for(lambda view: view["status"] == "paused") for table in tables]
    assert [view["pause_reason"] for view in views] == [*["idle"] * 3, "too_few_players"]

    # The one worker takes its jobs in order, so none from before the pauses outlasts this.
    run_a_timer(api)
    assert not redis.exists(Keys(settings.key_prefix).deadlines)
    with redis.monitor() as monitor:
        witness = run_a_timer(api)
        redis.echo(end := secrets.token_hex())
        heard = (line["command"] for line in monitor.listen())
        commands = "\n".join(takewhile(lambda command: end not in command, heard))
    assert witness.id in commands
    assert [table.id for table in tables if table.id in commands] == []

    for table, move in (ignored_narrator, "read"), (ignored_bots, "compose"):
        resume_and_wait_for(table, move)


def run_a_timer(api):
    table = api.table("affinity", options={"compose_seconds": 1})
    table.wait_for(lambda view: view["status"] == "paused")
    return table


def resume_and_wait_for(table, move):
    seen = len(table.events())
    table.control("resume")
    wait_for(lambda: move in [event["type"] for event in table.events()[seen:]], f"a {move}")
