"""The rule for addresses, as a function. Nothing here is connected to, or looked up."""

import pytest

from gamenight.settings import Settings
from gamenight.webhooks.addresses import allows, host_of
from tests.games.tabletop import refused

PUBLIC = "8.8.8.8 172.32.0.1 2606:4700::1111 ::ffff:8.8.8.8 64:ff9b::8.8.8.8"
NOT_PUBLIC = """
    127.0.0.1 127.255.255.254 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 192.168.1.1 100.64.0.1
    169.254.169.254 100.100.100.200 192.0.0.192 168.63.129.16 198.18.0.1 224.0.0.1 240.0.0.1
    255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fec0::1 fd00:ec2::254 ff0e::1 2001:db8::1
    ::ffff:127.0.0.1 ::ffff:169.254.169.254 ::127.0.0.1 ::ffff:0:10.0.0.1 64:ff9b::10.0.0.1
    64:ff9b:1::1 2002:7f00:1:: 2001:0:4136:e378:8000:63bf:80ff:fffe
"""


def networks(text):
    return Settings.from_environment({"GAMENIGHT_WEBHOOK_NETWORKS": text}).webhook_networks


def allowed(setting, addresses):
    return [address for address in addresses.split() if allows(networks(setting), address)]


def test_public_is_the_internet_and_nothing_inside_however_it_is_wrapped():
    assert allowed("public", PUBLIC + NOT_PUBLIC) == PUBLIC.split()


def test_with_no_setting_nothing_is_allowed():
    assert allowed("", PUBLIC + NOT_PUBLIC) == []


@pytest.mark.parametrize(
    ("setting", "reached"),
    [
        ("127.0.0.1", "127.0.0.1 ::ffff:127.0.0.1"),
        ("10.0.0.0/8, ::1", "10.0.0.1 ::1"),
        ("fd00::/8 PUBLIC", f"{PUBLIC} fd00:ec2::254"),
        ("0.0.0.0/8", "0.1.2.3"),
    ],
)
def test_a_listed_network_allows_its_own_addresses_alone(setting, reached):
    assert allowed(setting, PUBLIC + NOT_PUBLIC) == reached.split()


@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("https://Example.org/a?b=%2F#c", "example.org"),
        ("HTTP://[::1]:8080", "::1"),
        ("http://bot_1:80/a@b", "bot_1"),
    ],
)
def test_an_ordinary_url_gives_its_host(url, host):
    assert host_of(url) == host


@pytest.mark.parametrize(
    ("url", "said"),
    [
        ("", "'' is not an address"),
        ("example.org/hook", "'example.org/hook' is not an address"),
        ("ftp://example.org", "'ftp://example.org' is not an address"),
        ("http:///hook", "'http:///hook' is not an address"),
        ("http://example.org:0", "is not an address"),
        ("http://example.org:99999", "'http://example.org:99999' has a host or a port"),
        ("http://[::1", "has a host or a port"),
        ("http://example.org/a b", "has ' '"),
        ("http://example.org/\r\nHost: x", "has '\\r'"),
        ("http://example.org\\.other.org", "has '\\\\'"),
        ("http://bücher.example", "has 'ü'"),
        ("http://me:secret@example.org", "Leave out the user and password"),
        ("http://example.org/" + "a" * 2000, "2,000 characters"),
    ],
)
def test_a_bad_url_is_refused_with_its_fault(url, said):
    with refused("invalid") as caught:
        host_of(url)
    assert said in caught.value.errors["url"]
