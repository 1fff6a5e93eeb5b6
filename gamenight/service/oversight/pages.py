"""One page of a list that has no index, and so is searched and ordered afresh each time."""

import heapq
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Generic, TypeVar

from msgspec import Struct

from gamenight.games.refusals import Invalid
from gamenight.games.spelling import fold
from gamenight.pacing import paced

Item = TypeVar("Item")

# Redis serves nobody else while it reads or weighs these.
RECORDS_A_CALL = 50
# Ids are random, so a shorter text would be found in some by chance.
LEAST_OF_AN_ID = 5
_CURSOR = re.compile(r"([0-9]{1,15})\.(.+)")


class Order(StrEnum):
    ID = "id"
    BYTES = "bytes"


class Search(Struct, frozen=True):
    after: str = ""
    limit: int = 50
    order: str = Order.ID
    q: str = ""
    in_play: bool = False
    status: Sequence[str] = ()

    @property
    def narrows(self) -> bool:
        return bool(self.q or self.in_play or self.status)

    def finds(self, ids: Iterable[str], texts: Iterable[str | None]) -> bool:
        if not (sought := fold(self.q).strip()):
            return True
        searched = (*texts, *ids) if len(sought) >= LEAST_OF_AN_ID else texts
        return any(sought in fold(text) for text in searched if text)


class Page(Struct, Generic[Item], frozen=True):
    """`items` and their `bytes` are by id."""

    items: dict[str, Item]
    bytes: dict[str, int]
    next: str | None
    total: int


def page(
    names: Collection[str],
    search: Search,
    find: Callable[[Sequence[str]], dict[str, Item]],
    weigh: Callable[[Mapping[str, Item]], dict[str, int]],
) -> Page[Item]:
    """`find` reads those of some names that match. The cursor is a rank, so it only goes on."""
    start, by_bytes = _start(search), search.order == Order.BYTES
    if by_bytes:
        weights = (weigh(find(some)) for some in portions(names))
        ranks = [(-size, name) for sizes in weights for name, size in sizes.items()]
    elif search.narrows:
        ranks = [(0, name) for some in portions(names) for name in find(some)]
    else:
        ranks = [(0, name) for name in names]
    ahead = heapq.nsmallest(search.limit + 1, (r for r in ranks if not start or r > start))
    shown = {name: -rank for rank, name in ahead[: search.limit]}
    items: dict[str, Item] = {}
    for some in portions(shown):
        items |= (found := find(some))
        shown |= {} if by_bytes else weigh(found)
    following = None
    if len(ahead) > search.limit:
        rank, name = ahead[-2]
        following = f"{-rank}.{name}" if by_bytes else name
    return Page(items, shown, following, len(ranks))


def portions(names: Iterable[str]) -> Iterator[list[str]]:
    every = [*names]
    starts = range(0, len(every), RECORDS_A_CALL)
    return paced(every[start : start + RECORDS_A_CALL] for start in starts)


def _start(search: Search) -> tuple[int, str] | None:
    if not search.after:
        return None
    if search.order == Order.ID:
        return 0, search.after
    if cursor := _CURSOR.fullmatch(search.after):
        return -int(cursor[1]), cursor[2]
    raise Invalid({"after": "Give the `next` of a page that had the same `order`."})
