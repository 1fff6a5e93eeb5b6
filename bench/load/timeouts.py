"""Bringing tables to a timer, and having it run out at a chosen millisecond."""

import asyncio
import time
from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from bench.load import strategy
from bench.load.hall import each, undisturbed
from bench.load.ours import OurTable
from gamenight.service.commit import effects
from gamenight.service.service import Service
from gamenight.sessions.progress import Change
from gamenight.store.batch import Batch

# Time to set every deadline before the first is due.
NOTICE_MS = 2500


async def compose(table: OurTable) -> None:
    for seat in range(strategy.SEATS):
        await table.send(strategy.compose(seat, await table.get(seat=seat)))
    await table.connect([0])


async def vote(table: OurTable) -> None:
    """A table where nobody moves would pause."""
    players = table.view(0)["players"]
    seat = next(seat for seat, player in enumerate(players) if "vote" in player["actions"])
    await table.play(strategy.Move(seat, "vote", {"emotion": "fun"}))


async def time_out(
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
