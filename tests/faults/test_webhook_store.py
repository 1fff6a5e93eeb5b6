"""Webhooks while Redis's replica lags, and while its clock steps."""

from types import SimpleNamespace

import pytest

from gamenight.service.commands import deliveries
from gamenight.service.service import Service
from gamenight.settings import Settings
from gamenight.store.errors import Unreplicated
from gamenight.store.keys import Kind
from tests.harness.clocks import SteppingClock
from tests.harness.night import HostedNight
from tests.harness.receiver import LOOPBACK
from tests.harness.redis_servers import start_redis
from tests.harness.waiting import wait_for


@pytest.fixture
def pair(launcher, connect, environment):
    primary = start_redis(launcher, "--repl-diskless-sync-delay", 0)
    replica = start_redis(launcher, "--replicaof", "127.0.0.1", primary.port)
    wait_for(lambda: primary.client.set("linked", 1) and primary.client.wait(1, 100), "a replica")
    env = environment | LOOPBACK | {"REDIS_URL": primary.url, "GAMENIGHT_MIN_REPLICAS": "1"}
    api = connect(launcher.role("api", env=env).url)
    return SimpleNamespace(primary=primary, replica=replica, env=env, api=api)


def status(api, method, path, token, body=None):
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": "the-same-key-at-every-try"}
    url = f"{api.addresses[0]}/api/v1{path}"
    return api.http.request(method, url, json=body, headers=headers).status_code


def test_an_event_is_sent_only_once_the_replica_has_it(pair, launcher, receiver):
    hook = receiver().hook(table := pair.api.table("aficionado-box"))
    pair.replica.freeze()
    lock = {"type": "lock"}
    assert status(pair.api, "POST", f"{table.path}/controls", table.host_token, lock) == 503

    def waits():
        return pair.primary.client.info("commandstats")["cmdstat_wait"]["calls"]

    before = waits()
    launcher.role("worker", env=pair.env)
    wait_for(lambda: hook.tries or waits() > before, "the worker to take it up")
    wait_for(
        lambda: all(
            each["cmd"] != "wait" or "b" not in each["flags"]
            for each in pair.primary.client.client_list()
        ),
        "the worker to give up waiting",
    )
    assert hook.state()["status"] == "active"
    assert hook.tries == []
    pair.replica.thaw()
    hook.gets("lock")


def test_an_event_that_is_lost_between_its_reading_and_the_wait_is_not_sent(
    pair, receiver, monkeypatch
):
    service = Service(Settings.from_environment(pair.env))
    store, commit = service.store, service.store.commit
    receiver().hook(table := pair.api.table("aficionado-box"))
    table.control("lock")
    (name,) = store.lease(store.keys.waiting, 9, 60_000, into=store.keys.held).due
    stored = deliveries.take_up(service, name)
    assert deliveries.lanes(service, stored)

    def commit_after_a_failover(batch):
        store.client.rpop(store.keys(Kind.EVENTS, table.id))
        return commit(batch)

    monkeypatch.setattr(store, "commit", commit_after_a_failover)
    with pytest.raises(Unreplicated):
        deliveries.lanes(service, stored)


def test_adding_and_deleting_one_wait_for_the_replica_on_a_retry_too(pair, receiver):
    api, night, hook = pair.api, HostedNight(pair.api), receiver()
    hook.hook(table := api.table("aficionado-box"))

    def ask():
        return [
            status(api, "POST", f"{table.path}/webhooks", table.host_token, {"url": hook.url}),
            status(api, "POST", f"{night.path}/webhooks", night.token, {"url": hook.url}),
            status(api, "DELETE", f"{table.path}/webhooks/{hook.id}", table.host_token),
        ]

    pair.replica.freeze()
    assert ask() == ask() == [503] * 3
    pair.replica.thaw()
    assert ask() == [201, 201, 404]
    assert len(api.get(hook.list_path, table.host_token)["items"]) == 1


def test_no_step_of_the_clock_stalls_or_disables_one(launcher, connect, receiver):
    clock = SteppingClock(launcher)
    env = LOOPBACK | {"REDIS_URL": start_redis(launcher, env=clock.env).url}
    night = HostedNight(connect(launcher.role("serve", env=env).url))
    steady, flaky = receiver().hook(night), receiver().hook(night)
    night.crowd(3)
    night.seat("aficionado-box")
    (table,) = night.tables()
    for seconds, control in ((3600, "lock"), (-1800, "unlock")):
        flaky.answer = 500
        night.control("announce", text=f"Before {control}")
        flaky.becomes("failing")
        clock.step(seconds)
        table.control(control)
        night.control("announce", text=f"After {control}")
        tries = len(flaky.tries)
        wait_for(lambda: len(flaky.tries) > tries, "a retry")  # noqa: B023
        flaky.answer = 204
        steady.catches_up(table), flaky.catches_up(table)
    for hook in (steady, flaky):
        wait_for(lambda: hook.types().count("announce") == 4, "each notice")  # noqa: B023
        hook.becomes("active")
