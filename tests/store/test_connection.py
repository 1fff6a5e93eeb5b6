from contextlib import closing
from types import SimpleNamespace

import pytest
from redis import RedisError

from gamenight.settings import Settings, SettingsError
from gamenight.store.connection import check_server, connect
from tests.harness.network import free_port
from tests.harness.redis_servers import start_redis


def check(url):
    with closing(connect(Settings(redis_url=url))) as client:
        return check_server(client)


def test_a_redis_that_keeps_everything_passes_in_silence(redis_url):
    assert check(redis_url) == []


def test_a_redis_that_evicts_earns_a_warning(launcher):
    (warning,) = check(start_redis(launcher, "--maxmemory-policy", "allkeys-lru").url)
    assert "noeviction" in warning


def test_a_redis_that_is_down_is_neither_passed_nor_refused():
    with pytest.raises(RedisError):
        check(f"redis://127.0.0.1:{free_port()}")


def test_a_redis_that_will_not_describe_itself_earns_only_a_warning(launcher):
    (warning,) = check(start_redis(launcher, config="user default on nopass +@all -info\n").url)
    assert "not checked" in warning


def test_a_cluster_is_refused(launcher):
    cluster = start_redis(launcher, "--cluster-enabled", "yes", "--cluster-port", free_port())
    with pytest.raises(SettingsError, match="REDIS_URL names a Redis Cluster"):
        check(cluster.url)


def test_a_redis_older_than_7_is_refused():
    old = SimpleNamespace(info=lambda: {"redis_version": "6.2.14"})
    with pytest.raises(SettingsError, match=r"REDIS_URL names Redis 6\.2\.14"):
        check_server(old)


def test_a_wrong_or_missing_password_is_refused(launcher):
    url = start_redis(launcher, "--requirepass", "right").url
    assert check(url.replace("//", "//:right@")) == []
    for wrong in (url, url.replace("//", "//:wrong@")):
        with pytest.raises(SettingsError, match="REDIS_URL lacks the user and password"):
            check(wrong)


def test_a_database_that_does_not_exist_is_refused(redis_url):
    with pytest.raises(SettingsError, match="REDIS_URL names a database"):
        check(redis_url.replace("/0", "/99"))


@pytest.mark.parametrize("query", ["colour=blue", "socket_timeout=soon"])
def test_a_bad_option_in_the_address_is_refused(redis_url, query):
    with pytest.raises(SettingsError, match="REDIS_URL has a bad option"):
        check(f"{redis_url}?{query}")
