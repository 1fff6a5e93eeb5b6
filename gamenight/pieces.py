"""JSON a piece at a time, so that a reply of any size is never held whole."""

from collections.abc import Iterator

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import asdict, replace

ITEMS_A_PIECE = 32

_encode = msgspec.json.Encoder().encode
# JSON escapes it everywhere else.
_GAP = b"\0"


def encoded(value: object) -> Iterator[bytes]:
    """Joined, they are what msgspec encodes. An iterator stands for a list, and is read lazily."""
    if isinstance(value, Struct):
        large = {name: field for name, field in asdict(value).items() if _may_be_large(field)}
        first, *rest = _encode(replace(value, **dict.fromkeys(large, Raw(_GAP)))).split(_GAP)
        yield first
        for field, after in zip(large.values(), rest, strict=True):
            yield from encoded(field)
            yield after
    elif isinstance(value, Iterator):
        yield b"["
        for place, item in enumerate(value):
            yield b"," if place else b""
            yield from encoded(item)
        yield b"]"
    elif isinstance(value, list | tuple) and value:
        for start in range(0, len(value), ITEMS_A_PIECE):
            yield b"," if start else b"["
            yield _encode(value[start : start + ITEMS_A_PIECE])[1:-1]
        yield b"]"
    else:
        yield _encode(value)


def _may_be_large(field: object) -> bool:
    if isinstance(field, list | tuple):
        return len(field) > ITEMS_A_PIECE
    return isinstance(field, Struct | Iterator)
