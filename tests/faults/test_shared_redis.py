"""A managed Redis: TLS with a private authority, a password, and other tenants."""

from contextlib import closing

import pytest
import trustme
from redis import RedisError

from gamenight.settings import Settings
from gamenight.store import connection
from gamenight_cli.bots.client import Refused
from tests.harness.network import free_port
from tests.harness.redis_servers import start_redis

PREFIXES = ("cafe", "club")


@pytest.fixture
def managed(launcher, tmp_path):
    """Each tenant's user may touch only the keys and channels under its prefix."""
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
        pem := tmp_path / "redis.pem"
    )
    users = "".join(f"user {name} on >p@ss/{name} ~{name}:* &{name}:* +@all\n" for name in PREFIXES)
    tls = ("--tls-port", port, "--tls-cert-file", pem, "--tls-key-file", pem)
    redis = start_redis(launcher, *tls, "--tls-auth-clients", "no", config=users)
    return redis, lambda name: f"rediss://{name}:p%40ss%2F{name}@127.0.0.1:{port}/0"


def test_two_installations_play_side_by_side_over_tls(managed, launcher, connect, tmp_path):
    redis, url = managed
    servers = [
        launcher.role(
            "serve",
            env={
                "REDIS_URL": f"{url(name)}?ssl_ca_certs={tmp_path / 'ca.pem'}",
                "GAMENIGHT_KEY_PREFIX": name,
            },
            wait=False,
        )
        for name in PREFIXES
    ]
    apis = [connect(server.ready().url) for server in servers]
    for api, other in (apis, apis[::-1]):
        table = api.table("affinity", options={"reveal_seconds": 0, "harmony_goal": 1})
        with pytest.raises(Refused, match="not_found"):
            other.get(f"/codes/{table.view()['code']}")
        stream = table.stream()
        version = table.play()["version"]
        stream.wait_for(lambda view: view["version"] == version)  # noqa: B023
        timed = api.table("affinity", options={"compose_seconds": 1})
        timed.stream().wait_for(lambda view: view["status"] == "paused")

    assert redis.client.acl_log() == []
    assert {key.partition(b":")[0].decode() for key in redis.client.scan_iter()} == set(PREFIXES)
    assert not any("ss%2F" in server.log or "ss/c" in server.log for server in servers)


def test_a_server_that_no_known_authority_vouches_for_is_not_trusted(managed):
    _, url = managed
    with (
        closing(connection.connect(Settings(redis_url=url("cafe")))) as client,
        pytest.raises(RedisError, match="certificate verify failed"),
    ):
        connection.check_server(client)
