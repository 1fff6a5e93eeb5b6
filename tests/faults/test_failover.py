import secrets
from contextlib import closing

import pytest

from tests.api.calls import call, sentence
from tests.faults.crowd import Crowd
from tests.faults.replicated import Replicated


@pytest.fixture
def redis(launcher):
    with closing(Replicated(launcher)) as redis:
        yield redis


@pytest.fixture
def api(launcher, connect, redis):
    names = ("api", "api", "worker", "worker")
    roles = [launcher.role(name, env=redis.settings, wait=False) for name in names]
    addresses = [role.ready().url for role in roles]
    redis.whole()
    yield connect(*addresses[:2], patience=90)
    for role in roles:
        role.ready()


def assert_nothing_was_lost(crowd):
    for game in crowd.games:
        assert game.logged() == game.acknowledged()
        game.assert_ended_well()


def test_games_go_on_when_a_frozen_primary_is_replaced_and_comes_back(redis, api):
    with closing(Crowd(api)) as crowd:
        crowd.play_on()
        (old := redis.primary).freeze()
        redis.fail_over()
        crowd.play_on()
        # It comes back believing that it is still the primary.
        old.thaw()
        crowd.finish()
    assert_nothing_was_lost(crowd)


@pytest.mark.parametrize("cause", ["a stall", "an operator"])
def test_a_primary_that_runs_on_while_it_is_being_replaced_acknowledges_nothing(redis, api, cause):
    with closing(Crowd(api)) as crowd:
        crowd.play_on()
        if cause == "a stall":
            redis.primary.freeze()
            redis.promote()
            redis.primary.thaw()
        else:
            redis.move_by_hand()
        redis.fail_over()
        crowd.play_on()
        crowd.finish()
    assert_nothing_was_lost(crowd)


def test_no_acknowledged_move_is_lost_when_both_replicas_freeze_and_the_primary_dies(
    redis, api, connect
):
    # The crowd's client loses replies on purpose.
    own = connect(*api.addresses)
    table, key = api.table("affinity", options={"compose_seconds": None}), secrets.token_hex(16)
    move = f"{table.path}/moves", sentence(table, "p1"), table.tokens["p1"]

    def composed():
        return table.view()["board"]["composed"]

    with closing(Crowd(api)) as crowd:
        crowd.play_on()
        redis.primary.wire.hold_up_replicas()
        for replica in redis.replicas:
            replica.freeze()
        # The retries find a receipt, at the process that wrote it and at the other.
        replies = [call(own, "POST", *move, key=key, replica=n) for n in (0, 0, 1)]
        assert composed() == ["p1"]

        redis.primary.kill()
        for replica in redis.replicas:
            replica.thaw()
        redis.fail_over()
        crowd.play_on()
        crowd.finish()

    assert_nothing_was_lost(crowd)
    assert composed() == [], "The replicas were meant to miss this move."
    assert [reply.json().get("code") for reply in replies] == ["unavailable"] * 3
    assert call(own, "POST", *move, key=key).json()["board"]["composed"] == ["p1"]
