"""This machine's addresses on the local network, from its interfaces alone."""

import platform
import re
import socket
from ipaddress import IPv4Address, IPv4Network

import psutil

# Containers, virtual machines and tunnels: no guest's phone is on these.
VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vmnet|vboxnet|lx[cd]br|podman|cni|flannel"
    r"|u?tun|tap|ppp|wg|tailscale|zt"
)
LIKELIEST_FIRST = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))


def lan_addresses() -> list[str]:
    """The likeliest to be the guests' Wi-Fi comes first."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name, IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    return [
        str(address)
        for _, address in sorted(found, key=lambda each: _rank(*each))
        if not address.is_loopback and not address.is_link_local
    ]


def under_wsl() -> bool:
    return "microsoft" in platform.release().lower()


def _rank(interface: str, address: IPv4Address) -> tuple[bool, ...]:
    return (
        bool(VIRTUAL.match(interface)),
        not any(address in network for network in LIKELIEST_FIRST),
        not interface.startswith("wl"),
        *(address not in network for network in LIKELIEST_FIRST),
    )
