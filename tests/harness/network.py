"""Free ports, and the rule that tests connect only to this machine."""

import os
import socket
from contextlib import suppress
from ipaddress import ip_address
from itertools import count

# Below the ports that the kernel gives to connections, one of which could take ours before its
# server starts. Each xdist worker has a share of its own.
FIRST_PORT, SHARE, SHARES = 12_000, 2_000, 10

_worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")) % SHARES
_tries = count(os.getpid() * 97)


def free_port():
    for _ in range(SHARE):
        port = FIRST_PORT + _worker * SHARE + next(_tries) % SHARE
        with suppress(OSError), socket.socket() as probe:
            probe.bind(("127.0.0.1", port))
            return port
    raise RuntimeError("Every port of this worker's share is taken.")


def is_loopback(host):
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def allow_only_loopback(event, arguments):
    """An audit hook. A Unix socket's address is a path, not a tuple."""
    if event in ("socket.connect", "socket.sendto"):
        address = arguments[1]
        if isinstance(address, tuple) and not is_loopback(address[0]):
            raise RuntimeError(f"Tests may connect only to loopback, not to {address[0]}.")
