"""Tells whether what a page shows has changed, with no copy of it kept."""

from hashlib import sha256

import msgspec


def digest(value: object) -> str:
    """A short fingerprint of JSON or of elements."""
    return sha256(msgspec.json.encode(value)).hexdigest()[:16]
