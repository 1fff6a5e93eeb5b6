"""Which URLs a webhook may have, and which addresses it may reach."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import Literal
from urllib.parse import urlsplit

from gamenight.games.refusals import Invalid

Network = IPv4Network | IPv6Network | Literal["public"]

LONGEST_URL = 2_000

_GLOBAL_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")
# Some Pythons call these global. Two hold clouds' own services, and 6to4 wraps any IPv4 address.
_NOT_PUBLIC = IPv4Network("192.0.0.0/24"), IPv4Network("168.63.129.16"), IPv6Network("2002::/16")


def host_of(url: str) -> str:
    if len(url) > LONGEST_URL:
        raise Invalid({"url": f"A URL has {LONGEST_URL:,} characters at most."})
    if odd := re.search(r"[^!-~]|\\", url):
        raise _bad(url, f"has {odd[0]!r}; percent-encode it, or write the host in Punycode")
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        raise _bad(url, "has a host or a port that cannot be read") from None
    if parts.scheme not in ("http", "https") or not parts.hostname or port == 0:
        raise _bad(url, "is not an address such as https://example.org/hook")
    if "@" in parts.netloc:
        raise Invalid({"url": "Leave out the user and password; the signature proves the sender."})
    return parts.hostname


def allows(networks: Iterable[Network], address: str) -> bool:
    """`address` is one that a socket would connect to, never a name."""
    ip = ip_address(address)
    ip = (isinstance(ip, IPv6Address) and ip.ipv4_mapped) or ip
    # To connect to 0.0.0.0 is to connect to loopback.
    if ip.is_unspecified or ip.is_multicast:
        return False
    return any(_is_public(ip) if each == "public" else ip in each for each in networks)


def _is_public(ip: IPv4Address | IPv6Address) -> bool:
    if ip in _NAT64:
        return _is_public(IPv4Address(ip.packed[-4:]))
    routed = isinstance(ip, IPv4Address) or ip in _GLOBAL_UNICAST
    return routed and ip.is_global and not any(ip in network for network in _NOT_PUBLIC)


def _bad(url: str, fault: str) -> Invalid:
    return Invalid({"url": f"{url[:100]!r} {fault}."})
