from collections import Counter

from gamenight.webhooks.shares import Shares

NOW = 1_000


def taken(shares, *parties):
    return Counter(party for party in parties * 200 if shares.take(party, NOW))


def test_one_party_gets_half_of_the_threads_and_several_still_leave_some():
    assert taken(Shares(100), "a") == {"a": 50}
    shares = Shares(100)
    assert taken(shares, *"abcd") == dict.fromkeys("abcd", 20)
    assert shares.take("e", NOW)


def test_a_thread_that_is_given_back_can_be_taken_again():
    taken(shares := Shares(100), "a")
    shares.forget_the_idle(NOW + 60)
    shares.give_back("a", NOW)
    assert taken(shares, "a") == {"a": 1}


def test_nothing_limits_webhooks_of_no_party():
    shares = Shares(100)
    assert taken(shares, "") == {"": 200}
    shares.give_back("", NOW, seconds_used=60)
    assert shares.take("", NOW)


def test_a_party_gets_a_third_of_a_core_after_a_burst():
    shares, used = Shares(100), 0
    for tenth in range(600):
        shares.forget_the_idle(now := NOW + tenth / 10)
        if shares.take("a", now):
            shares.give_back("a", now + 0.1, seconds_used=0.1)
            used += 0.1
    assert 21.5 < used < 22.5


def test_those_that_are_put_off_come_up_a_hundred_a_second_once_their_party_has_rested():
    shares = Shares(100)
    shares.take("a", NOW), shares.give_back("a", NOW, seconds_used=3)
    waits = Counter(shares.join_line("a", NOW) for _ in range(1_000))
    assert (min(waits), round(max(waits))) == (3.25, 13)
    assert len(waits) <= 41
    assert shares.join_line("b", NOW) == 0.25
