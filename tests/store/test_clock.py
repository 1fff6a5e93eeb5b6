"""Guessing Redis's time."""

import pytest

from gamenight.store import clock


@pytest.mark.parametrize(
    ("redis_says", "guess"),
    [(5_110, 5_200), (9_000, 9_000), (1_000, 1_000)],
    ids=["a slow reply", "a clock put forward", "a clock put back"],
)
def test_a_guess_changes_only_when_a_reply_proves_it_wrong(monkeypatch, redis_says, guess):
    redis = clock.RedisClock()
    for asked, said, answered in [(0, 5_000, 0), (100, redis_says, 200)]:
        monkeypatch.setattr(clock, "ticks", lambda answered=answered: answered)
        redis.correct(said, asked)
    assert redis.guess() == guess
