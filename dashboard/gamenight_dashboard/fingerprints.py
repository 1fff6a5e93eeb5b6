"""Tells whether what a page shows has changed, with no copy of it kept."""

from functools import cached_property
from hashlib import sha256

import msgspec

from gamenight_dashboard.html import Element


class Kept(Element, dict=True):
    """An element that a cache gives out again and again, so that it is fingerprinted once."""

    @classmethod
    def of(cls, element: Element) -> "Kept":
        return cls(element.type, element.namespace, element.props)

    @cached_property
    def fingerprint(self) -> str:
        return _hashed(self)


def digest(value: object) -> str:
    """A short fingerprint of JSON or of elements."""
    return value.fingerprint if isinstance(value, Kept) else _hashed(value)


def _hashed(value: object) -> str:
    return sha256(msgspec.json.encode(value)).hexdigest()[:16]
