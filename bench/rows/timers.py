"""How late timers are, from the deadline to its outcome's arrival on a client."""

import asyncio
import time
from collections.abc import Sequence
from datetime import datetime
from random import Random

from msgspec.structs import replace

from bench import servers
from bench.figures import Figure, Target, percentile
from bench.load import strategy
from bench.load.hall import each, open_hall, undisturbed
from bench.load.ours import LONG_GAME, OurTable
from gamenight.service.commit import effects
from gamenight.service.service import Service
from gamenight.sessions.progress import Change
from gamenight.settings import Settings
from gamenight.store.batch import Batch

TIMERS_A_SECOND = 50
# Time to set every deadline before the first is due.
NOTICE_MS = 2500


async def measure(quick: bool) -> list[Figure]:
    count, runs = (50, 1) if quick else (500, 3)
    options = LONG_GAME | {"reveal_seconds": 60, "guess_seconds": 600}
    random, span = Random(0), count * 1000 // TIMERS_A_SECOND
    steady: list[list[float]] = []
    at_once: list[list[float]] = []
    early = 0
    with servers.gamenight() as server:
        service = Service(Settings(redis_url=server.redis_url))
        async with open_hall(server, count, OurTable.start, options=options) as hall:
            await each(hall.tables, _compose)
            for _ in range(runs):
                await each(hall.tables, _vote)
                # These score a turn, and the next ones end its reveal.
                for offsets, results in (
                    ([0] * count, at_once),
                    ([random.randrange(span) for _ in range(count)], steady),
                ):
                    lateness, too_soon = await _time_out(service, hall.tables, offsets)
                    results.append(lateness)
                    early += too_soon
    p99 = [percentile(lateness, 99) for lateness in steady]
    return [
        Figure(
            f"Timer lateness at {TIMERS_A_SECOND} a second, p99", "ms", p99, (), Target(100, 30)
        ),
        Figure(
            f"Last of {count} timers due at once", "ms", [*map(max, at_once)], (), Target(1000, 300)
        ),
        Figure(
            f"Early timers, of {2 * runs * count:,}", "", [early], (), Target(0, 0, always=True)
        ),
    ]


async def _compose(table: OurTable) -> None:
    for seat in range(strategy.SEATS):
        await table.send(strategy.compose(seat, await table.get(seat=seat)))
    await table.connect([0])


async def _vote(table: OurTable) -> None:
    """A table where nobody moves would pause."""
    players = table.view(0)["players"]
    seat = next(seat for seat, player in enumerate(players) if "vote" in player["actions"])
    await table.play(strategy.Move(seat, "vote", {"emotion": "fun"}))


async def _time_out(
    service: Service, tables: Sequence[OurTable], offsets: Sequence[int]
) -> tuple[list[float], int]:
    """Each timer's lateness, and how many the log shows to have been early."""
    first = int(time.time() * 1000) + NOTICE_MS
    deadlines = {table: first + offset for table, offset in zip(tables, offsets, strict=True)}
    with undisturbed():
        arrivals = asyncio.gather(*(table.reach(table.version + 2) for table in tables))
        await asyncio.to_thread(_set_deadlines, service, deadlines)
        lateness = [
            at * 1000 - due for at, due in zip(await arrivals, deadlines.values(), strict=True)
        ]

    async def was_early(table: OurTable) -> bool:
        *_, last = (event for event in await table.events() if event["type"] == "timeout")
        return round(datetime.fromisoformat(last["at"]).timestamp() * 1000) < deadlines[table]

    return lateness, sum(await each(tables, was_early))


def _set_deadlines(service: Service, deadlines: dict[OurTable, int]) -> None:
    """Through the service, in one commit: no request can name a millisecond."""
    batch = Batch()
    for table, deadline in deadlines.items():
        before = service.sessions.load(table.id)
        session = before.table.session
        clock = replace(session.clock, deadline=deadline)
        changed = before.table.having(clock=clock, version=session.version + 1)
        effects.save(service, batch, before, Change(changed), before.now)
    if not service.store.commit(batch):
        raise RuntimeError("A table changed while its deadline was being set.")
