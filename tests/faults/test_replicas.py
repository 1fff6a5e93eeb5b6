"""GAMENIGHT_MIN_REPLICAS, and a failover with no Sentinel."""

from contextlib import closing

import pytest

from gamenight.service.commit.committer import Committer
from gamenight.settings import Settings
from gamenight.store.errors import Unreplicated
from gamenight.store.store import Store
from tests.api.calls import call, sentence, types
from tests.contract.marked_decks import FILES, upload
from tests.faults.wire import Wire
from tests.harness.network import free_port
from tests.harness.night import HostedNight
from tests.harness.redis_servers import start_redis
from tests.harness.waiting import wait_for


@pytest.fixture
def primary(launcher):
    return start_redis(launcher, "--repl-diskless-sync-delay", "0")


@pytest.fixture
def replica(launcher, primary):
    replica = start_redis(launcher, config=f'save ""\nreplicaof 127.0.0.1 {primary.port}\n')
    wait_for(lambda: primary.client.set("any", 1) and replica.client.get("any"), "it to follow")
    return replica


def test_no_kind_of_write_is_acknowledged_until_a_replica_has_it(
    launcher, connect, primary, replica
):
    env = {"REDIS_URL": primary.url, "GAMENIGHT_MIN_REPLICAS": "1"}
    server = launcher.role("api", env=env)
    api = connect(server.url, patience=30)
    table, over, night = api.table("affinity"), api.table("affinity"), HostedNight(api)
    over.control("end")
    guessing = api.table("affinity")
    guessing.play(until=lambda view: view["phase"] == "guessing")
    member, view = guessing.join_audience(), guessing.view()
    answer = {"turn": view["turn"], "emotion": view["board"]["emotions"][0]}
    deck, doomed = upload(api, "affinity"), api.table("affinity", 0, start=False)
    writes = {
        "move": ("POST", f"{table.path}/moves", sentence(table, "p1"), table.tokens["p1"]),
        "join": ("POST", f"{table.path}/players", {"name": "Late"}, None),
        "audience": ("POST", f"{table.path}/audience", None, None),
        "answer": ("POST", f"{guessing.path}/audience/answers", answer, member),
        "rematch": ("POST", f"{over.path}/controls", {"type": "rematch"}, over.host_token),
        "creation": ("POST", "/sessions", {"game": "affinity"}, None),
        "arrival": ("POST", f"{night.path}/guests", {"name": "Ana"}, None),
        "edit": ("PATCH", f"/decks/{deck['deck']['id']}", {"name": "Ours"}, deck["token"]),
    }

    def send(name, key=None):
        return call(api, *writes[name], key=key or f"{name:_<16}").status_code

    def add_file():
        headers = {"Authorization": f"Bearer {deck['token']}", "Idempotency-Key": "f" * 16}
        url = f"{api.addresses[0]}/api/v1/decks/{deck['deck']['id']}/cards"
        file = FILES["affinity"].replace("x", "y")
        return api.http.post(url, content=file, headers=headers).status_code

    replica.freeze()
    # The first try lands on the primary, and the second finds it done.
    assert {name: (send(name), send(name)) for name in writes} == dict.fromkeys(writes, (503, 503))
    assert (add_file(), add_file(), send("rematch", "a second tap's key")) == (503, 503, 503)
    assert call(api, "DELETE", doomed.path, None, doomed.host_token).status_code == 503
    assert api.get(table.path)["status"] == "playing"
    assert "too_few_replicas" in server.log

    replica.thaw()
    for name in writes:
        wait_for(lambda: send(name) < 300, f"the {name}")  # noqa: B023
    assert (types(table).count("compose"), types(table).count("join")) == (1, 4)


def test_a_retry_on_a_connection_that_has_written_nothing_waits_too(primary, replica):
    settings = Settings(redis_url=primary.url, min_replicas=1)
    replica.freeze()
    primary.client.hset("receipts", "request", "done")
    with pytest.raises(Unreplicated):
        Committer(Store(settings), "any").confirm("receipts", "request", "done")
    assert not Committer(Store(settings), "any").confirm("receipts", "request", "lost")


def test_roles_leave_a_demoted_primary_and_are_not_ready_until_they_have(
    launcher, connect, primary, replica
):
    with closing(Wire(primary.port)) as address:
        env = {"REDIS_URL": f"redis://127.0.0.1:{address.port}/0"}
        server, worker = (launcher.role(name, env=env) for name in ("api", "worker"))
        table = connect(server.url).table("affinity", options={"reveal_seconds": 1})
        stream = table.stream()
        primary.client.set("last", 1)
        wait_for(lambda: replica.client.get("last"), "the replica to catch up")

        replica.client.replicaof("no", "one")
        # It follows nothing, so no news reaches a stream that stays subscribed to it.
        primary.client.replicaof("127.0.0.1", free_port())
        for role in (server, worker):
            wait_for(lambda: role.status("/readyz") == 503, "it to be unready")  # noqa: B023
        address.target = replica.port
        for role in (server, worker):
            role.ready()
        table.play(until=lambda view: view["phase"] == "revealing")
        stream.wait_for(lambda view: view["turn"] == 2)
