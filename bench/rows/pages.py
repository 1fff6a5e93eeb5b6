"""What a TV or a console adds to the cost of a move, and how soon a TV repaints."""

from collections.abc import Sequence
from typing import NamedTuple

from bench.figures import Figure, Target, percentile
from bench.load import rounds
from bench.load.rounds import Stretch, cpu_ms
from bench.load.screens import Console, Screen, Tv, new_profile
from bench.load.strategy import MOVES_A_ROUND
from bench.load.venue import open_venue


class Page(NamedTuple):
    row: str
    name: str
    kind: type[Screen]
    target: Target


PAGES = (
    Page("tv", "a TV", Tv, Target(2, 1.3, relative=True)),
    Page("console", "a console", Console, Target(2.5, 1.5, relative=True)),
)


async def measure(quick: bool, shown: Sequence[Page] = PAGES) -> list[Figure]:
    """Each page has a table, and one more has none. They play in turn, on one server."""
    async with open_venue(len(shown) + 1) as (hall, browser):
        server, (unseen, *tables) = hall.server, hall.tables
        profile = await new_profile(browser)

        async def watch_each() -> list[Stretch]:
            pairs = zip(tables, shown, strict=True)
            return [await rounds.watch(server, table, page.kind, profile) for table, page in pairs]

        # A cold server would slow whichever side went first.
        await watch_each()
        runs = [
            (await rounds.rest(server), await rounds.play(server, unseen), *await watch_each())
            for _ in range(1 if quick else 5)
        ]
    rests, unwatched, *sides = zip(*runs, strict=True)
    figures = []
    for page, watched in zip(shown, sides, strict=True):
        figures += _cost(page, watched, unwatched, rests)
        if page.kind is Tv:
            figures += _repaints(watched)
    idle = rounds.idle_share(rests, *server.roles) * 1000
    return [*figures, Figure("The idle server's CPU a second, left out of those", "ms", [idle])]


def _cost(
    page: Page, watched: Sequence[Stretch], unwatched: Sequence[Stretch], rests: Sequence[Stretch]
) -> list[Figure]:
    def sides(*roles: str) -> tuple[list[float], list[float]]:
        return cpu_ms(watched, rests, *roles), cpu_ms(unwatched, rests, *roles)

    name = f"Server CPU a move, with {page.name} and not without"
    return [
        Figure(name, "ms", *sides(*rests[0].cpu_seconds), page.target),
        *(Figure(f"… of which {role}", "ms", *sides(role)) for role in ("api", "redis")),
        *(
            Figure(f"… of which {role}", "ms", cpu_ms(watched, rests, role))
            for role in ("dashboard", "worker")
        ),
        Figure("… and its calls to the dashboard", "", [r.calls / MOVES_A_ROUND for r in watched]),
    ]


def _repaints(watched: Sequence[Stretch]) -> list[Figure]:
    p50, p95 = ([percentile(each.delays, percent) for each in watched] for percent in (50, 95))
    return [
        Figure("Move to TV repaint, p50", "ms", p50),
        Figure("… p95", "ms", p95, target=Target(250, 100)),
    ]
