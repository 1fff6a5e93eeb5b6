"""Keeping what was used last, up to a number of bytes."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Cache(Generic[Value]):
    """The newest entry stays, whatever its size."""

    def __init__(self, most_bytes: int) -> None:
        self._entries: OrderedDict[Hashable, tuple[Value, int]] = OrderedDict()
        self._room = most_bytes
        self._changing = threading.Lock()

    def get(self, key: Hashable) -> Value | None:
        try:
            self._entries.move_to_end(key)
            return self._entries[key][0]
        except KeyError:
            return None

    def put(self, key: Hashable, value: Value, size: int) -> Value:
        with self._changing:
            if key not in self._entries:
                self._room -= size
                while self._room < 0 and self._entries:
                    self._room += self._entries.popitem(last=False)[1][1]
                self._entries[key] = value, size
        return value
