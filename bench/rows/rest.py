"""What a table costs between moves, when its phones follow the room as the real ones do."""

from collections.abc import AsyncIterator

from bench import servers
from bench.figures import Figure
from bench.load import rounds
from bench.load.hall import open_hall
from bench.load.ours import OurTable
from bench.load.strategy import SEATS


class _Phones(OurTable):
    def stream(self, seat: int) -> AsyncIterator[tuple[int, bytes]]:
        url = self._url(f"/{self.id}/stream", seat)
        return self._caller.stream(url, self.tokens[seat], on_room=lambda _: None)


async def measure(quick: bool) -> list[Figure]:
    return [
        *await _at_rest(1, "on one API process", quick),
        *await _at_rest(SEATS, f"over {SEATS} API processes", quick),
    ]


async def _at_rest(apis: int, where: str, quick: bool) -> list[Figure]:
    tables, count = (5, 1) if quick else (50, 5)
    with servers.gamenight(*["api"] * apis) as server:
        async with open_hall(server, tables, _Phones.start) as hall:
            closed = [await rounds.rest(server) for _ in range(2)]
            await hall.connect()
            _, *opened = [await rounds.wait(server) for _ in range(count + 1)]

    def cost(*roles: str) -> list[float]:
        idle = rounds.idle_share(closed, *roles)
        return [(rounds.idle_share([each], *roles) - idle) * 1000 / tables for each in opened]

    return [
        Figure(f"CPU a second of a table at rest, {where}", "ms", cost("api", "redis")),
        Figure("… of which redis", "ms", cost("redis")),
    ]
