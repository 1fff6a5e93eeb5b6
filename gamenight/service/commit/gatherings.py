"""Serving at one go the requests that reach a process at about the same time."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

Item = TypeVar("Item")

GATHER_SECONDS = 0.03


class Gatherings(Generic[Item]):
    """The first to bring an item for a subject waits for more, and then acts for all."""

    def __init__(self) -> None:
        self._open: dict[str, tuple[list[Item], Future[Sequence[bool]]]] = {}
        self._joining = threading.Lock()

    def join(self, subject: str, item: Item, act: Callable[[list[Item]], Sequence[bool]]) -> bool:
        """What `act` says of this item. What it raises is raised to all."""
        with self._joining:
            items, outcomes = self._open.setdefault(subject, ([], Future()))
            place = len(items)
            items.append(item)
        if place == 0:
            time.sleep(GATHER_SECONDS)
            with self._joining:
                del self._open[subject]
            try:
                outcomes.set_result(act(items))
            except Exception as error:
                outcomes.set_exception(error)
        return outcomes.result()[place]
