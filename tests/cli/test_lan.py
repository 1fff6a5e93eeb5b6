import platform
import socket
from types import SimpleNamespace

import psutil
import pytest
from click.testing import CliRunner

from gamenight_cli.local.greeting import greet
from gamenight_cli.local.lan import lan_addresses
from gamenight_cli.main import main


@pytest.fixture
def machine(monkeypatch):
    """Gives this machine the interfaces named, in that order."""

    def equip(interfaces, down=()):
        addresses = {
            name: [
                SimpleNamespace(family=socket.AF_INET6, address="fe80::1"),
                SimpleNamespace(family=socket.AF_INET, address=address),
            ]
            for name, address in interfaces.items()
        }
        states = {name: SimpleNamespace(isup=name not in down) for name in interfaces}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    return equip


@pytest.mark.parametrize(
    "interfaces",
    [
        {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "172.20.10.2"},
        {"virbr0": "192.168.122.1", "tun0": "10.8.0.2", "enp3s0": "10.0.0.7"},
        {"bridge100": "192.168.64.1", "utun3": "100.64.0.5", "en0": "192.168.1.20"},
        {"eth0": "192.168.0.9", "wlp2s0": "10.1.1.4"},
        {"eth0": "203.0.113.5", "eth1": "10.0.0.7"},
        {"en5": "169.254.3.3", "en0": "198.51.100.7"},
    ],
)
def test_the_guests_network_is_preferred_to_containers_tunnels_and_the_internet(
    machine, interfaces
):
    machine(interfaces)
    assert lan_addresses()[0] == list(interfaces.values())[-1]


def test_an_interface_that_is_down_is_not_offered(machine):
    machine({"wlan0": "192.168.1.20", "eth0": "10.0.0.7"}, down=["wlan0"])
    assert lan_addresses() == ["10.0.0.7"]


def test_with_no_network_lan_says_what_to_do(machine, tmp_path):
    machine({"lo": "127.0.0.1"})
    flags = ["--lan", "--port", "0", "--data-dir", str(tmp_path)]
    result = CliRunner().invoke(main, flags, env={"GAMENIGHT_PUBLIC_URL": None})
    assert result.exit_code == 1
    assert "--lan found no network" in result.stderr


@pytest.mark.parametrize(
    ("kernel", "url", "warned"),
    [
        ("5.15.167.4-microsoft-standard-WSL2", "http://172.28.0.2:8000", True),
        ("5.15.167.4-microsoft-standard-WSL2", None, False),
        ("6.1.0-18-amd64", "http://192.168.1.20:8000", False),
    ],
)
def test_under_wsl_the_address_for_phones_comes_with_a_warning(
    monkeypatch, capsys, kernel, url, warned
):
    monkeypatch.setattr(platform, "release", lambda: kernel)
    greet("http://127.0.0.1:8000", url, [], None)
    assert ("mirrored networking" in capsys.readouterr().out) == warned
