from itertools import pairwise

from gamenight.webhooks.webhook import Failure, Report, Webhook

HOUR = 3_600_000
NEW = Webhook(id="wh_1", url="", types=None, secret="", made=0, cursors={"s": 3}, moved=0)
FAILED = Report({"s": 3}, failure=Failure("The reply was 500."))


def fail_until_disabled(webhook=NEW, now=0):
    times = []
    while not webhook.disabled:
        webhook = webhook.after(FAILED, now)
        times.append(now)
        now += webhook.rest_ms(now)
    return webhook, times


def test_a_failure_is_retried_within_five_seconds_and_then_ever_more_slowly_for_a_day():
    webhook, times = fail_until_disabled()
    gaps = [later - earlier for earlier, later in pairwise(times)]
    assert gaps[0] < 5_000
    assert all(earlier < later or later == HOUR for earlier, later in pairwise(gaps))
    assert times[-2] < 24 * HOUR <= times[-1]
    assert (webhook.view().status, webhook.view().last_error) == ("disabled", "The reply was 500.")


def test_a_receiver_that_takes_one_message_gets_a_new_day():
    failing = NEW.after(FAILED, 0).after(FAILED, 23 * HOUR)
    flaky = failing.after(Report({"s": 4}, 1, FAILED.failure), 25 * HOUR)
    assert (flaky.view().status, flaky.rest_ms(25 * HOUR)) == ("failing", 2_000)
    assert fail_until_disabled(flaky, 25 * HOUR)[1][-1] >= 49 * HOUR


def test_success_clears_the_error():
    view = NEW.after(FAILED, 0).after(Report({"s": 5}, 2), 1).view()
    assert (view.status, view.last_error) == ("active", None)


def test_a_410_disables_it_at_once_and_for_good():
    gone = NEW.after(Report(failure=Failure("The reply was 410.", final=True)), 0)
    assert gone.after(Report(), HOUR).view().status == "disabled"
    assert gone.behind({"s": 9}) == {}


def test_it_starts_a_log_that_came_after_it_from_the_beginning():
    assert NEW.behind({"s": 3, "rematch": 2, "empty": 0}) == {"rematch": 0}


def test_a_quiet_one_is_looked_at_ever_less_often():
    quiet = NEW.after(Report(), HOUR)
    assert (NEW.rest_ms(0), quiet.rest_ms(HOUR)) == (10_000, HOUR)
    assert quiet.after(Report({"s": 4}, 1), HOUR).rest_ms(HOUR) == 10_000
