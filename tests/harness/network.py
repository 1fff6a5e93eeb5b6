"""Free ports, and the rule that tests connect only to this machine."""

import socket
from ipaddress import ip_address

_given = set()


def free_port():
    while True:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port = listener.getsockname()[1]
        if port not in _given:
            _given.add(port)
            return port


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
