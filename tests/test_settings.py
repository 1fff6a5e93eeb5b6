from dataclasses import fields
from ipaddress import ip_network

import pytest

from gamenight.settings import Settings, SettingsError, variable
from tests.harness.programs import ROOT


def read(name, text):
    return getattr(Settings.from_environment({variable(name): text}), name)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("redis_url", " rediss://:pw@db.example:6380/2\n", "rediss://:pw@db.example:6380/2"),
        ("redis_url", "unix:///run/redis.sock", "unix:///run/redis.sock"),
        ("key_prefix", "cafe:2", "cafe:2"),
        ("sentinels", "a:1, b [::1]:3,", (("a", 1), ("b", 26379), ("::1", 3))),
        ("public_url", "https://example.org/games/", "https://example.org/games"),
        ("api_url", "http://[::1]:8000", "http://[::1]:8000"),
        ("trusted_proxies", "10.1.2.3/8,::1", (ip_network("10.0.0.0/8"), ip_network("::1"))),
        ("cors_origins", "https://Example.org/, *", ("https://example.org", "*")),
        ("webhook_networks", "Public, ::1", ("public", ip_network("::1"))),
        ("rate_limits", "OFF", False),
        ("rate_limits", "on", True),
        ("keep_days", "0.5", 0.5),
        ("min_replicas", "1", 1),
    ],
)
def test_a_setting_is_read_as_people_type_it(name, text, value):
    assert read(name, text) == value


def test_an_empty_variable_is_unset():
    blank = {variable(field.name): " " for field in fields(Settings)}
    assert Settings.from_environment(blank) == Settings()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("redis_url", "localhost:6379"),
        ("redis_url", "redis://localhost:port"),
        ("redis_url", "redis://localhost/games"),
        ("redis_url", "unix://"),
        ("key_prefix", "two\nlines"),
        ("sentinels", "redis://a:1"),
        ("sentinels", "a:70000"),
        ("operator_key", "short"),
        ("webhook_networks", "example.org"),
        ("webhook_networks", "10.1.2.3/8"),
        ("create_key", "has a space"),
        ("public_url", "example.org"),
        ("public_url", "https://example.org/?page=1"),
        ("api_url", "ftp://example.org"),
        ("trusted_proxies", "nginx"),
        ("cors_origins", "https://example.org/page"),
        ("rate_limits", "maybe"),
        ("log_level", "loud"),
        ("log_format", "xml"),
        ("min_replicas", "-1"),
        ("min_replicas", "yes"),
        ("keep_days", "0"),
        ("keep_days", "nan"),
        ("keep_days", "a week"),
    ],
)
def test_a_bad_value_is_refused_in_one_line_that_names_it(name, text):
    with pytest.raises(SettingsError, match=rf"\A{variable(name)} must [^\n]+\Z"):
        read(name, text)


@pytest.mark.parametrize(
    "environment",
    [
        {"GAMENIGHT_CREATE_KEY": "hunter2hunter2", "GAMENIGHT_OPERATOR_KEY": "hunter2hunter2"},
        {"GAMENIGHT_SENTINELS": "a", "REDIS_URL": "unix://:hunter2@/run/redis.sock"},
        {"REDIS_URL": "redis://:hunter2@host:port"},
        {"GAMENIGHT_OPERATOR_KEY": "hunter2"},
    ],
)
def test_a_refusal_never_repeats_a_secret(environment):
    with pytest.raises(SettingsError) as refusal:
        Settings.from_environment(environment)
    assert "hunter2" not in str(refusal.value)


def test_printed_settings_hold_no_secret():
    secrets = ("redis_url", "sentinel_password", "operator_key", "create_key")
    assert "hunter2" not in repr(Settings(**dict.fromkeys(secrets, "hunter2")))


def test_every_setting_is_documented():
    page = (ROOT / "docs/commands.md").read_text()
    assert [each.name for each in fields(Settings) if f"`{variable(each.name)}`" not in page] == []
