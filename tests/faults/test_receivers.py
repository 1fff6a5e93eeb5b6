"""Receivers that fail, hang, flood or are out of bounds, and workers that die meanwhile."""

import re
import ssl
import time
from itertools import groupby

import pytest
import trustme

from gamenight.service.commands import deliveries
from gamenight.service.service import Service
from gamenight.settings import Settings
from gamenight.store.keys import Kind
from gamenight.webhooks.webhook import Report
from tests.api.calls import problem
from tests.harness.night import HostedNight
from tests.harness.receiver import LOOPBACK, hang
from tests.harness.waiting import wait_for

NETWORKS = "GAMENIGHT_WEBHOOK_NETWORKS"


@pytest.fixture
def environment(environment):
    return environment | LOOPBACK


@pytest.fixture
def api(launcher, connect):
    return connect(launcher.role("api").url)


@pytest.fixture
def worker(launcher):
    return launcher.role("worker")


def riddles(api):
    return api.table("aficionado-box", options={"target": 30})


def metric(api, server, name):
    text = api.http.get(f"{server}/metrics").text
    return sum(map(float, re.findall(rf"^{re.escape(name)} (.+)$", text, re.MULTILINE)))


def stored(redis, settings):
    keys = (key.decode().split(":")[1] for key in redis.scan_iter(f"{settings.key_prefix}:*"))
    return {*keys} - {"heartbeat", "rq", "cards"}


def test_a_receiver_that_fails_hangs_and_comes_back_gets_everything_though_the_worker_is_killed(
    api, worker, receiver
):
    table = riddles(api)
    hook, before = receiver().hook(table), len(table.events())
    table.move("p1", "give_up")
    hook.catches_up(table, before)

    hook.answer = 503
    table.move("p1", "award", player="p2")
    assert hook.becomes("failing")["last_error"] == "The reply was 503."
    hook.answer = hang
    table.move("p1", "give_up")
    wait_for(lambda: "5 seconds" in hook.state()["last_error"], "a try to time out")

    # It takes two more, and the worker dies before it can store that.
    taken = len(hook.taken())
    hook.answer = lambda handler: hang(handler) if len(hook.taken()) >= taken + 2 else 200
    wait_for(lambda: len(hook.taken()) == taken + 2 and not hook.tries[-1].status, "a third try")
    worker.kill()
    table.control("end")
    hook.answer = 200
    worker.start()

    hook.catches_up(table, before)
    assert hook.becomes("active")["last_error"] is None
    worker.wait_for_log("webhook_active")
    assert "webhook_failing" in worker.log
    by_seq = {}
    for each in hook.tries:
        by_seq.setdefault(each.message["data"]["event"]["seq"], []).append(each)
    assert [*by_seq] == sorted(by_seq)
    assert all(len({(t.id, t.body) for t in tries}) == 1 for tries in by_seq.values())
    assert len({tries[0].id for tries in by_seq.values()}) == len(by_seq)
    assert max(sum(t.status == 200 for t in tries) for tries in by_seq.values()) == 2


def test_twenty_that_hang_hold_up_no_timer_and_no_other_webhook(api, worker, receiver):
    hanging, waiting = receiver(), set()

    def hold(handler):
        waiting.add(handler)
        hang(handler)
        waiting.discard(handler)

    hanging.answer = hold
    tables = [riddles(api) for _ in range(5)]
    for table in tables * 4:
        hanging.hook(table)
    beside = receiver().hook(tables[0])
    timed = api.table("affinity", start=False, options={"compose_seconds": 1})
    beside_it = receiver().hook(timed)
    for table in tables:
        table.move("p1", "give_up")
    timed.control("start")
    beside.gets("turn_settled"), beside_it.gets("timeout")
    wait_for(lambda: len(waiting) == 20, "twenty connections at once")
    assert len(hanging.tries) == 20


def endless_body(handler):
    handler.begin(200, **{"Content-Length": str(10**12)})
    for _ in range(4096):
        handler.wfile.write(b"x" * 65536)
    handler.server.sent_it_all = True


def endless_headers(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\n")
    for _ in range(4096):
        handler.wfile.write(b"X-Filler: %b\r\n" % (b"x" * 1000) * 64)
    handler.server.sent_it_all = True


def dripping_headers(handler):
    for letter in b"HTTP/1.1 200 OK\r\nX-Filler: " + b"x" * 200:
        handler.wfile.write(bytes([letter]))
        time.sleep(0.1)
    handler.server.sent_it_all = True


def no_http(handler):
    handler.wfile.write(b"-ERR a secret of some other service\r\n\r\n")


def test_a_huge_or_endless_reply_is_cut_short_and_each_failure_says_what_it_was(
    api, worker, receiver
):
    reasons = {
        endless_headers: "The reply was not HTTP, or its headers were too long.",
        dripping_headers: "No reply came within 5 seconds.",
        no_http: "The reply was not HTTP, or its headers were too long.",
        (lambda handler: None): "The connection closed before a reply.",
    }
    tables, hooks = [riddles(api), riddles(api)], {}
    for answer in (*reasons, endless_body):
        hooks[answer] = receiver().hook(tables[0])
        hooks[answer].answer, hooks[answer].sent_it_all = answer, False
    closed = receiver().hook(tables[1])
    closed.close()
    for table in tables:
        table.control("end")
    assert {answer: hooks[answer].becomes("failing")["last_error"] for answer in reasons} == reasons
    assert closed.becomes("failing")["last_error"] == "The connection failed: Connection refused."
    assert hooks[endless_body].types() == ["end", "finish"]
    assert hooks[endless_body].state()["status"] == "active"
    assert [hook for hook in hooks.values() if hook.sent_it_all] == []


def test_a_410_disables_it_and_the_metrics_count_each_outcome(api, worker, receiver):
    table = riddles(api)
    gone, kept = receiver().hook(table), receiver().hook(table)
    gone.answer = 410
    table.control("lock")
    assert gone.becomes("disabled")["last_error"] == "The reply was 410."
    table.control("unlock")
    kept.gets("unlock")
    assert len(gone.tries) == 1
    counts = {
        'gamenight_webhook_tries_total{outcome="delivered"}': 2,
        'gamenight_webhook_tries_total{outcome="failed"}': 1,
        "gamenight_webhook_lateness_seconds_count": 2,
        "gamenight_webhooks_disabled_total": 1,
    }
    wait_for(lambda: {name: metric(api, worker.url, name) for name in counts} == counts, "metrics")
    assert metric(api, api.addresses[0], "gamenight_webhooks") == 2


def test_with_no_worker_the_api_says_how_long_one_has_waited(api, launcher, receiver):
    def overdue():
        return metric(api, api.addresses[0], "gamenight_webhook_overdue_seconds")

    hook = receiver().hook(table := riddles(api))
    assert overdue() == 0
    table.control("lock")
    assert overdue() > 0
    launcher.role("worker")
    hook.gets("lock")
    assert overdue() == 0


def test_loopback_is_refused_by_its_address_and_by_a_name_unless_it_is_listed(
    launcher, connect, receiver
):
    api, hook = connect(launcher.role("api", env={NETWORKS: "public"}).url), receiver()
    table = riddles(api)
    for host in ("127.0.0.1", "localhost", "127.1", "2130706433", "0.0.0.0", "[::ffff:127.0.0.1]"):
        with problem("invalid") as caught:
            hook.hook(table, url=f"http://{host}:{hook.server_port}/")
        assert f"{host.strip('[]')} has no address that this server may call" in str(caught.value)


def test_the_address_is_checked_again_as_it_is_connected_to_and_no_redirect_is_followed(
    api, launcher, receiver
):
    """The API allows all loopback here and the worker one address, as if a name had moved."""
    inside, listed = receiver(), receiver("127.0.0.2")
    proxy = dict.fromkeys(("http_proxy", "HTTP_PROXY"), inside.url) | {"no_proxy": ""}
    launcher.role("worker", env={NETWORKS: "127.0.0.2", **proxy})
    listed.answer = lambda handler: handler.begin(307, Location=inside.url)
    table = riddles(api)
    for host in ("127.0.0.1", "localhost", "[::ffff:127.0.0.1]"):
        inside.hook(table, url=f"http://{host}:{inside.server_port}/")
    listed.hook(table)
    table.control("lock")

    def errors():
        return [each["last_error"] for each in api.get(listed.list_path, listed.token)["items"]]

    wait_for(lambda: all(errors()), "four failures")
    assert [error for error, _ in groupby(errors())] == [
        "Its host has no address that this server may call.",
        "The reply was 307. Redirects are not followed.",
    ]
    assert inside.connections == 0


def test_https_needs_a_trusted_certificate_for_the_right_name(api, launcher, receiver, tmp_path):
    def serving(authority, name):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert(name).configure_cert(context)
        return receiver(tls=context).hook(table)

    ours, table = trustme.CA(), riddles(api)
    ours.cert_pem.write_to_path(trusted := tmp_path / "ca.pem")
    launcher.role("worker", env={"SSL_CERT_FILE": str(trusted)})
    good = serving(ours, "127.0.0.1")
    bad = serving(ours, "other.test"), serving(trustme.CA(), "127.0.0.1")
    table.control("lock")
    good.gets("lock")
    for hook in bad:
        assert hook.becomes("failing")["last_error"].startswith("Its certificate")


def test_what_a_replica_that_knows_no_webhooks_has_logged_is_found_and_sent(
    api, launcher, connect, worker, receiver
):
    hook = receiver().hook(table := riddles(api))
    table.client = connect(launcher.role("api", env={NETWORKS: ""}).url)
    table.control("end")
    assert hook.gets("finish")["data"]["event"] == table.events()[-1]


def test_an_event_that_comes_while_one_is_being_sent_is_due_at_once(api, environment, receiver):
    service = Service(Settings.from_environment(environment))
    store, keys = service.store, service.store.keys
    receiver().hook(table := riddles(api))
    table.control("lock")
    (name,) = store.lease(keys.waiting, 9, 60_000, into=keys.held).due
    taken = deliveries.take_up(service, name)
    (lane,) = deliveries.lanes(service, taken)
    table.control("unlock")
    assert store.lease(keys.waiting, 9, 60_000, into=keys.held).due == []
    assert deliveries.record(service, taken, Report({lane.log: lane.end}, 1))
    assert store.lease(keys.waiting, 9, 60_000, into=keys.held).due == [name]
    # A worker that outlived its lease does not put the cursor back.
    assert deliveries.record(service, taken, Report({lane.log: 0})) is None
    assert store.lengths(Kind.EVENTS, [table.id]) == [lane.end + 1]


def test_deleting_a_session_or_a_night_leaves_no_secret_and_no_key(api, redis, settings, receiver):
    hook, table, night = receiver(), riddles(api), HostedNight(api)
    inside = night.table("aficionado-box")
    for owner in (table, night, inside):
        hook.hook(owner)
    night.control("announce", text="Hello")
    rematches = [each.control("end") and each.control("rematch") for each in (table, inside)]
    assert {"webhooks", "followed", "overviews"} <= stored(redis, settings)
    for path in (table.path, f"/sessions/{rematches[0]['id']}"):
        api.send("DELETE", path, token=table.host_token)
    api.send("DELETE", night.path, token=night.token)
    assert stored(redis, settings) == set()


def test_they_last_as_long_as_their_session_and_expire_with_it(
    launcher, connect, redis, settings, receiver
):
    brief = {"GAMENIGHT_KEEP_DAYS": str(4 / 86_400)}
    launcher.role("worker", env=brief)
    table = riddles(api := connect(launcher.role("api", env=brief).url))
    gone = receiver().hook(table)
    gone.answer = 410
    for _ in range(12):
        table.move("p1", "give_up")
        time.sleep(0.5)
    assert api.get(gone.list_path, gone.token)["items"][0]["status"] == "disabled"
    wait_for(lambda: not stored(redis, settings), lambda: f"the end of {stored(redis, settings)}")
