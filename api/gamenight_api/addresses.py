"""The address by which a caller is counted."""

import logging
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from wsgiref.types import WSGIEnvironment

Proxies = Sequence[IPv4Network | IPv6Network]

# A longer chain is not a proxy's doing, and only its end is read.
_LONGEST_CHAIN = 500


def address_of(environ: WSGIEnvironment, proxies: Proxies) -> str:
    """The nearest one that is not a trusted proxy's."""
    forwarded = environ.get("HTTP_X_FORWARDED_FOR", "")[-_LONGEST_CHAIN:]
    return _nearest(environ.get("REMOTE_ADDR", ""), forwarded, proxies)


@lru_cache(maxsize=4096)
def is_proxy(peer: str, proxies: Proxies) -> bool:
    hop = _parsed(peer)
    return hop is not None and any(hop in network for network in proxies)


@lru_cache(maxsize=4096)
def _nearest(peer: str, chain: str, proxies: Proxies) -> str:
    hop, forwarded = _parsed(peer), chain.split(",")
    if chain and not is_proxy(peer, proxies):
        _warn_once()
    while hop and is_proxy(str(hop), proxies) and forwarded:
        if not (further := _parsed(forwarded.pop())):
            break
        hop = further
    # One IPv6 subscriber has a whole /64.
    return str(ip_network((hop, 64), strict=False) if isinstance(hop, IPv6Address) else hop)


@cache
def _warn_once() -> None:
    logging.getLogger(__name__).warning(
        "X-Forwarded-For came from an address that is not in GAMENIGHT_TRUSTED_PROXIES, and is "
        "ignored. If that is your proxy, all its callers share one address's limits."
    )


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add the client's port."""
    with_port = re.fullmatch(r"\[(.+)\](?::\d+)?|([\d.]+):\d+", text := text.strip())
    try:
        parsed = ip_address((with_port[1] or with_port[2]) if with_port else text)
    except ValueError:
        return None
    return (isinstance(parsed, IPv6Address) and parsed.ipv4_mapped) or parsed
