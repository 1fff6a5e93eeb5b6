"""Tells whether what a page shows has changed, with no copy of it kept."""

from hashlib import sha256

import msgspec


def digest(value: object) -> str:
    """A short fingerprint of JSON or of Dash components."""
    encoded = msgspec.json.encode(value, enc_hook=lambda component: component.to_plotly_json())
    return sha256(encoded).hexdigest()[:16]
