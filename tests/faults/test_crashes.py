import time
from contextlib import closing

from gamenight_cli.local.redis_server import DURABLE
from tests.faults.crowd import Crowd
from tests.harness.redis_servers import start_redis

FROZEN_SECONDS = 10


def test_no_move_is_lost_or_doubled_whatever_is_killed(launcher, connect):
    redis = start_redis(launcher, *DURABLE)
    env = {"REDIS_URL": redis.url}
    roles = [
        launcher.role(name, env=env, wait=False) for name in ("api", "api", "worker", "worker")
    ]
    api = connect(*(role.ready().url for role in roles[:2]), patience=90)

    with closing(Crowd(api)) as crowd:
        crowd.play_on()
        for role in roles:
            role.kill()
            role.start().ready()
        crowd.play_on()
        for role in roles:
            assert role.stop(seconds=10) == 0
            role.start().ready()
        crowd.play_on()

        redis.freeze()
        time.sleep(FROZEN_SECONDS)
        redis.thaw()
        crowd.play_on()
        redis.kill()
        redis.start().ready()
        crowd.play_on()
        crowd.finish()

    for game in crowd.games:
        assert game.logged() == game.acknowledged()
        game.assert_ended_well()
        versions = [view["version"] for view in game.stream.views]
        assert versions == sorted(versions)
    for role in roles:
        role.ready()
        assert "Traceback" not in role.log
    print(f"{len(crowd.games)} games and {crowd.moves()} moves")
