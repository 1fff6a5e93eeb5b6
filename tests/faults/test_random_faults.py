"""Nights with rounds, bots, a narrator and webhooks, through a seed's schedule of faults.

FAULTS_SEED gives another schedule, and FAULTS_LAPS a longer one: a lap has each fault once.
The seed fixes the faults, but not what each process is doing when one comes.
"""

import os
import sys
import time
from collections import Counter, defaultdict
from contextlib import closing

import pytest

from gamenight.store.keys import Keys, Kind
from tests.faults.installation import Installation, schedule
from tests.faults.parties import Evening
from tests.harness.waiting import wait_for

SEED, LAPS = int(os.environ.get("FAULTS_SEED", "1")), int(os.environ.get("FAULTS_LAPS", "1"))
MOVES = {"compose", "vote", "guess", "choose", "read", "buzz", "judge", "answer", "pass"}
CONTROLS = {"extend", "resume"}


@pytest.mark.timeout(300 + 200 * LAPS)
@pytest.mark.parametrize("seed", [SEED], ids="seed-{}".format)
def test_random_faults_lose_and_double_nothing(launcher, connect, receiver, settings, capfd, seed):
    # Under xdist, only standard error reaches the terminal from a test that passes.
    with capfd.disabled():
        print(f"\nRandom faults: FAULTS_SEED={seed} FAULTS_LAPS={LAPS}", file=sys.stderr)

    with closing(Installation(launcher, connect, seed)) as site:
        with closing(Evening(site.api, site.screens, receiver, seed)) as evening:
            evening.play_on()
            for trouble in schedule(seed, LAPS):
                print(time.strftime("%X"), trouble)
                trouble.befall(site)
                evening.play_on()
            evening.finish()
            audit(evening)
        assert_nothing_else_was_made(evening, site.redis.primary, Keys(settings.key_prefix))
        for role in site.roles:
            assert "Traceback" not in role.ready().log

    games = [game for party in evening.parties for game in party.games]
    writes = sum(len(game.acknowledged) for game in games)
    print(f"{len(games)} games, {writes} moves and controls, {site.replies_lost} replies lost")


def audit(evening):
    logs = {}
    for game in (game for party in evening.parties for game in party.games):
        game.table.wait_for(lambda view: view["status"] == "finished")
        logs[game.table.id] = log = game.table.events()
        assert [event["seq"] for event in log] == list(range(1, len(log) + 1))
        assert_callers_acted_once(game, log)
        assert_the_server_acted_once(game, log)
    for party in evening.nights:
        its_logs = {game.table.id: logs[game.table.id] for game in party.games}
        assert_the_night_adds_up(party, its_logs.values())
        assert_sent(party.hook, its_logs, party.notices)
    for game, hook in zip(evening.friends.games, evening.friends.hooks, strict=True):
        assert_sent(hook, {game.table.id: logs[game.table.id]})


def of_type(log, *types):
    return [event for event in log if event["type"] in types]


def assert_callers_acted_once(game, log):
    joins = of_type(log, "join")
    assert [event["name"] for event in joins if not event.get("bot")] == game.names
    assert [event["player"] for event in joins if event.get("bot")] == game.bots
    assert len(of_type(log, "start")) == 1
    assert len(of_type(log, "end")) == game.ended

    theirs = [
        event
        for event in log
        if event["type"] in CONTROLS
        or (event["type"] in MOVES and event["player"] not in (None, *game.bots))
    ]
    assert [event["type"] for event in theirs] == [told["type"] for told in game.acknowledged]
    for event, told in zip(theirs, game.acknowledged, strict=True):
        assert {name: event[name] for name in told} == told


def assert_the_server_acted_once(game, log):
    settled = [event["turn"] for event in of_type(log, "turn_settled")]
    assert settled == sorted({*settled})
    assert len(of_type(log, "finish")) == 1
    # A player's timer is 15 minutes long, so only a step of the clock could make it run out.
    timeouts = [(event["turn"], event["phase"]) for event in of_type(log, "timeout")]
    reveals = [(turn, "revealing") for turn in settled]
    assert timeouts == reveals or (game.ended and timeouts == reveals[:-1])

    by_bots = Counter(
        (event["turn"], event["player"], event["type"])
        for event in log
        if event["player"] in game.bots
    )
    assert [move for move, times in by_bots.items() if times > 1] == []
    if of_type(log, "start")[0]["options"].get("narrator"):
        parts = [(event["turn"], event["part"]) for event in of_type(log, "read")]
        assert parts == [(turn, part) for turn in settled for part in (1, 2, 3)]


def count_standings(logs):
    """From the moves, and not from the scores that the server keeps."""
    games, wins, points = Counter(), Counter(), Counter()
    for log in logs:
        names = {e["player"]: e["name"] for e in of_type(log, "join") if not e.get("bot")}
        authors = {e["turn"]: e["author"] for e in of_type(log, "turn_opened") if "author" in e}
        right = [e for e in of_type(log, "guess", "judge", "answer") if e.get("correct")]
        scorers = [authors.get(e["turn"]) or e.get("answerer") or e["player"] for e in right]
        games.update(names.values())
        wins.update(names.get(player) for player in of_type(log, "finish")[0]["winners"])
        points.update(map(names.get, scorers))
    return {name: (games[name], wins[name], points[name]) for name in games}


def assert_the_night_adds_up(party, logs):
    overview = party.night.overview()
    assert [(row["name"], row["id"]) for row in overview["guests"]] == [*party.guests.items()]
    resting = [row["name"] for row in overview["guests"] if row["resting"]]
    assert resting == [*party.guests][: len(party.rounds)]
    assert party.rounds == list(range(1, overview["round"]["number"] + 1))
    assert overview["finished"]
    assert {name: (*row,) for name, *row in party.night.standings()} == count_standings(logs)
    shown = party.tv.wait_for(lambda view: view["finished"])
    assert shown["standings"] == overview["standings"]


def first_arrivals(hook):
    """Each message once. A killed sender may have left one unfinished."""
    bodies = defaultdict(list)
    for each in hook.tries[:]:
        if len(each.body) == int(each.headers["content-length"]):
            bodies[each.id].append(each)
    for repeats in bodies.values():
        assert {each.body for each in repeats} == {repeats[0].body}
    return [repeats[0].message for repeats in bodies.values()]


def assert_sent(hook, logs, notices=()):
    assert [each["id"] for each in hook.api.get(hook.list_path, hook.token)["items"]] == [hook.id]
    wanted = sum(map(len, logs.values())) + len(notices)
    wait_for(
        lambda: len({each.id for each in hook.tries[:]}) >= wanted,
        lambda: f"{wanted} messages, not {len(first_arrivals(hook))}, at {hook.state()}",
    )
    events, told = defaultdict(list), []
    for message in first_arrivals(hook):
        if night := message["data"].get("night"):
            about = {"round": night["round"]["number"], "announce": night["announcement"]}
            told.append((message["type"], about.get(message["type"])))
        else:
            events[message["data"]["session"]].append(message["data"]["event"])
    assert events.keys() == logs.keys()
    for session, log in logs.items():
        assert [event for event in events[session] if event not in log] == []
        assert events[session] == log
    assert told == [*notices]


def assert_nothing_else_was_made(evening, redis, keys):
    def stored(kind):
        return {key.decode() for key in redis.client.scan_iter(keys(kind, "*"))}

    tables = (game.table for party in evening.parties for game in party.games)
    assert stored(Kind.SESSION) == {keys(Kind.SESSION, table.id) for table in tables}
    assert stored(Kind.NIGHT) == {keys(Kind.NIGHT, party.night.id) for party in evening.nights}
