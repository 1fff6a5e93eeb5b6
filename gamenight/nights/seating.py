"""Dividing guests among tables."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from itertools import combinations, islice
from random import Random

from gamenight.nights.views import GuestId

Plan = list[list[GuestId]]

# A pair's first meeting outweighs any number of later ones, so the fewest pairs meet again.
_HAVE_MET = 100
# The search weighs this many swaps at most, and rests after each so many.
_MOST_SWAPS = 2_000_000
_SWAPS_A_BREATH = 5_000
_PAIRS_A_BREATH = 20_000
# It gives up after so many steps that found nothing better.
_PATIENCE = 4_000


def table_sizes(guests: int, wanted: int, fitting: Container[int]) -> list[int]:
    """They differ by one at most, and are as near `wanted` as fits. Empty if none fit."""
    counts = (
        n for n in range(1, guests + 1) if guests // n in fitting and -(-guests // n) in fitting
    )
    tables = min(counts, key=lambda n: abs(guests / n - wanted), default=0)
    return [guests // tables + (n < guests % tables) for n in range(tables)]


def in_order(guests: Iterable[GuestId], sizes: Sequence[int]) -> Plan:
    queue = iter(guests)
    return [[*islice(queue, size)] for size in sizes]


def mixed(
    guests: Sequence[GuestId],
    sizes: Sequence[int],
    games: Iterable[Iterable[GuestId]],
    seed: str,
    breathe: Callable[[], object] = lambda: None,
) -> Plan:
    """With the fewest pairs who have met in one of the `games`, as far as a search finds."""
    chance = Random(seed)
    guests = chance.sample(guests, len(guests))
    places = _search(_Arrangement(sizes, _meetings(guests, games, breathe)), chance, breathe)
    plan: Plan = [[] for _ in sizes]
    for guest, table in zip(guests, places, strict=True):
        plan[table].append(guest)
    return plan


def _meetings(
    guests: Sequence[GuestId], games: Iterable[Iterable[GuestId]], breathe: Callable[[], object]
) -> list[dict[int, int]]:
    """For each guest, what it costs to sit with each of those whom they have met."""
    number = {guest: n for n, guest in enumerate(guests)}
    times: Counter[tuple[int, int]] = Counter()
    tables = (sorted(number[g] for g in game if g in number) for game in games)
    pairs = (pair for table in tables for pair in combinations(table, 2))
    while some := [*islice(pairs, _PAIRS_A_BREATH)]:
        times.update(some)
        breathe()
    costs: list[dict[int, int]] = [{} for _ in guests]
    for (one, other), count in times.items():
        costs[one][other] = costs[other][one] = _HAVE_MET + count
    return costs


class _Arrangement:
    """Who sits where, and what it would cost each guest to sit at each table."""

    def __init__(self, sizes: Sequence[int], meetings: list[dict[int, int]]) -> None:
        self.meetings = meetings
        self.places = [table for table, size in enumerate(sizes) for _ in range(size)]
        self.costs = [[0] * len(sizes) for _ in meetings]
        for guest, table in enumerate(self.places):
            self._weigh(guest, table, 1)

    def own_costs(self) -> list[int]:
        return [costs[table] for costs, table in zip(self.costs, self.places, strict=True)]

    def swap(self, one: int, other: int) -> None:
        for guest, table in ((one, self.places[other]), (other, self.places[one])):
            self._weigh(guest, self.places[guest], -1)
            self._weigh(guest, table, 1)
            self.places[guest] = table

    def _weigh(self, guest: int, table: int, times: int) -> None:
        for other, cost in self.meetings[guest].items():
            self.costs[other][table] += times * cost


def _search(seating: _Arrangement, chance: Random, breathe: Callable[[], object]) -> list[int]:
    """A tabu search: make an ill-seated guest's best swap, with nobody who has only just moved."""
    count, places, costs = len(seating.places), seating.places, seating.costs
    best, lowest, moved = [*places], sum(seating.own_costs()), [-count] * count
    give_up = _PATIENCE
    for step in range(_MOST_SWAPS // count):
        own = seating.own_costs()
        if sum(own) < lowest:
            best, lowest, give_up = [*places], sum(own), step + _PATIENCE
        if not lowest or step > give_up:
            break
        one = chance.choice([guest for guest, cost in enumerate(own) if cost])
        here, theirs, met = places[one], costs[one], seating.meetings[one]
        lately = step - chance.randint(1, 4)
        swaps = [
            (
                theirs[there] + costs[other][here] - own[other] - 2 * met.get(other, 0),
                moved[other],
                other,
            )
            for other, there in enumerate(places)
            if there != here and moved[other] < lately
        ]
        if swaps:
            *_, other = min(swaps)
            seating.swap(one, other)
            moved[one] = moved[other] = step
        if step % (_SWAPS_A_BREATH // count + 1) == 0:
            breathe()
    return best
