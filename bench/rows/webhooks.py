"""What receivers that hang cost the moves, the timers and the other webhooks."""

from collections.abc import Sequence
from random import Random

from bench import servers
from bench.figures import Figure, Target, percentile
from bench.load import timeouts
from bench.load.hall import each, open_hall
from bench.load.ours import LONG_GAME, OurTable
from bench.load.receivers import Receivers, open_receivers
from bench.load.strategy import MOVES_A_ROUND
from gamenight.service.service import Service
from gamenight.settings import Settings
from gamenight_cli.listeners import LOOPBACK

HANGING = 20
# With their notice, the timers all fall within the five seconds that a receiver is waited for.
TIMERS, TIMERS_MS = 100, 2000
SENDING_MOVES_A_SECOND = 50


async def measure(quick: bool) -> list[Figure]:
    with servers.gamenight(GAMENIGHT_WEBHOOK_NETWORKS=LOOPBACK) as server:
        async with open_receivers() as receivers:
            return [
                *await _cost(server, receivers, quick),
                *await _delays(server, receivers, quick),
            ]


async def _cost(server: servers.Server, receivers: Receivers, quick: bool) -> list[Figure]:
    """Beside a server on which webhooks are off."""
    tables, moves, runs = (HANGING, 6, 1) if quick else (50, MOVES_A_ROUND, 7)
    with servers.gamenight() as plain:
        async with (
            open_hall(server, tables, OurTable.start) as hooked,
            open_hall(plain, tables, OurTable.start) as bare,
        ):
            for hall in (hooked, bare):
                await hall.connect()
                await hall.stagger(moves // 2, moves)
            hanging, none = [], []
            for _ in range(runs):
                async with receivers.hang_at(hooked.tables[:HANGING]):
                    hanging.append((await hooked.run(moves)).cpu_ms)
                none.append((await bare.run(moves)).cpu_ms)
            await each(hooked.tables, lambda table: table.add_webhook(f"{receivers.url}/take"))
            sending, silent = [], []
            for _ in range(min(runs, 3)):
                sending.append((await hooked.run(moves // 6, SENDING_MOVES_A_SECOND)).cpu_ms)
                silent.append((await bare.run(moves // 6, SENDING_MOVES_A_SECOND)).cpu_ms)
                await receivers.have_taken(tables * (moves // 6))
            await each(hooked.tables, OurTable.delete)
    name = f"CPU a move, with {HANGING} receivers that hang and not with webhooks off"
    return [
        Figure(name, "ms", hanging, none, Target(1.1, 1, relative=True)),
        Figure("… and with one that answers at every table", "ms", sending, silent),
    ]


async def _delays(server: servers.Server, receivers: Receivers, quick: bool) -> list[Figure]:
    count, runs = (2 * HANGING, 1) if quick else (TIMERS, 3)
    service, random = Service(Settings(redis_url=server.redis_url)), Random(0)
    options = LONG_GAME | {"guess_seconds": 600}
    async with open_hall(server, count, OurTable.start, options=options) as hall:
        await each(hall.tables, timeouts.compose)
        heard = hall.tables[-HANGING:]
        await each(heard, lambda table: table.add_webhook(f"{receivers.url}/take", ["timeout"]))
        receivers.delays.clear()

        async def time_out(hung: Sequence[OurTable]) -> tuple[list[float], list[float]]:
            async with receivers.hang_at(hung):
                await each(hall.tables[::-1], timeouts.vote)
                offsets = [random.randrange(TIMERS_MS) for _ in hall.tables]
                lateness, _ = await timeouts.time_out(service, hall.tables, offsets)
                return lateness, await receivers.have_taken(len(heard))

        pairs = [(await time_out(hall.tables[:HANGING]), await time_out([])) for _ in range(runs)]

    def beside_none(name: str, which: int, percent: int, target: Target) -> Figure:
        sides = zip(*pairs, strict=True)
        hanging, none = ([percentile(run[which], percent) for run in side] for side in sides)
        return Figure(name, "ms", hanging, none, target)

    no_later = Target(1.25, 1, relative=True)
    return [
        beside_none("Timer lateness, with those that hang and not none, p50", 0, 50, no_later),
        beside_none("… p99", 0, 99, Target(100, 30)),
        beside_none("An event to another webhook's receiver, p50", 1, 50, no_later),
        beside_none("… the slowest", 1, 100, Target()),
    ]
