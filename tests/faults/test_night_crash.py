import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from gamenight_cli.bots.players import Bots
from gamenight_cli.local.redis_server import DURABLE
from tests.api.calls import call
from tests.faults.crowd import Game
from tests.harness.night import HostedNight
from tests.harness.redis_servers import start_redis
from tests.harness.strategies import either_game
from tests.harness.waiting import wait_for

# No game ends by itself, and no timer but the reveal's can run out before the test gives up.
TIMERS = {"reveal_seconds": 1, "read_seconds": 900, "buzz_seconds": 900, "answer_seconds": 900}
ROUND = {"game": "aficionado", "table_size": 4, "minutes": 60, "options": {"target": 30, **TIMERS}}
PACE_SECONDS = 0.05


def scorers(game):
    """By what the bots were told, and not by what was stored."""
    judged = (move.fields for move in game.bots.acknowledged if move.type == "judge")
    return [verdict["player"] for verdict in judged if verdict["correct"]]


def seats(overview):
    return {guest["id"]: guest["table"] for guest in overview["guests"]}


def test_killing_every_process_in_mid_round_loses_nothing(launcher, connect):
    redis = start_redis(launcher, *DURABLE)
    env = {"REDIS_URL": redis.url}
    roles = [launcher.role(name, env=env, wait=False) for name in ("api", "api", "worker")]
    api = connect(*(role.ready().url for role in roles[:2]), patience=90)
    night, key = HostedNight(api), secrets.token_hex(16)

    def keyed(path, body, token=None):
        return call(api, "POST", night.path + path, body, token, key=key).raise_for_status().json()

    def open_the_round():
        ana = keyed("/guests", {"name": "Ana"})
        night.tokens[ana["guest"]["id"]] = ana["token"]
        keyed("/rounds", ROUND, night.token)
        return dict(night.tokens), keyed("/controls", {"type": "start"}, night.token)

    night.crowd(15)
    tokens, started = open_the_round()
    stream = api.stream(f"{night.path}/overview", reconnect=True)
    games = [
        Game(Bots(table, either_game, n, PACE_SECONDS), stream)
        for n, table in enumerate(night.tables())
    ]
    enough = Event()

    def score_at_every_table(times):
        wanted = [(game, len(scorers(game)) + times) for game in games]
        wait_for(
            lambda: (
                any(table.done() and table.result() for table in playing)
                or all(len(scorers(game)) >= points for game, points in wanted)
            ),
            "every table to score",
        )

    with ThreadPoolExecutor(len(games) + 1) as threads:
        playing = [threads.submit(game.bots.play, lambda view: enough.is_set()) for game in games]
        try:
            score_at_every_table(1)
            coming = threads.submit(night.arrive, "Latecomer")
            for process in (redis, *roles):
                process.kill()
            for process in [process.start() for process in (redis, *roles)]:
                process.ready()
            late = coming.result()
            for game, table in zip(games, night.tables(), strict=True):
                game.bots.table.tokens = table.tokens
            score_at_every_table(2)
        finally:
            enough.set()
    assert [table.result()["result"] for table in playing] == [None] * 4

    tokens_again, retried = open_the_round()
    late_table = night.guest(late)["table"]
    assert tokens_again == tokens | {late: night.tokens[late]}
    assert seats(retried) == seats(started) | {late: late_table}
    assert late_table in seats(started).values()
    assert retried["round"] == started["round"]

    ended, points = night.control("end"), Counter()
    for game, row in zip(games, ended["tables"], strict=True):
        assert game.logged() == game.acknowledged()
        guests = dict(zip(game.bots.table.tokens, row["guests"], strict=True))
        points.update(guests[player] for player in scorers(game))
    standings = {row["guest"]: (row["games"], row["points"]) for row in ended["standings"]}
    assert standings == {guest: (1, points[guest]) for guest in night.tokens}
    shown = stream.wait_for(lambda view: view["version"] == ended["version"])
    assert shown["standings"] == ended["standings"]
    for role in roles:
        assert "Traceback" not in role.log
