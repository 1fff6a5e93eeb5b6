"""The cost of a move as the store, the game and the deck grow."""

from contextlib import AsyncExitStack
from typing import Any

import httpx
from redis import Redis

from bench import servers
from bench.figures import Figure, Target
from bench.load.hall import Hall, each, open_hall
from bench.load.ours import OurTable
from bench.load.strategy import MOVES_A_ROUND
from gamenight.decks.catalog import builtin_decks
from gamenight.settings import Settings
from gamenight.store.keys import Keys, Kind

CARDS = 5000


async def measure(quick: bool) -> list[Figure]:
    """The baseline is a game `played` moves old, with the built-in deck, among `stored` others."""
    tables, runs, played, stored = (4, 1, 30, 50) if quick else (15, 5, 100, 1000)
    with servers.gamenight() as server, servers.gamenight() as crowded:
        async with AsyncExitStack() as held:

            async def playing(on: servers.Server, **settings: Any) -> Hall[OurTable]:
                opening = open_hall(on, tables, OurTable.start, **settings)
                hall = await held.enter_async_context(opening)
                await hall.connect()
                await hall.stagger(played - MOVES_A_ROUND // 2, MOVES_A_ROUND)
                return hall

            plain, among_many, long = [await playing(on) for on in (server, crowded, server)]
            big_deck = await playing(server, deck=_upload(server))
            await each(long.tables, lambda table: _dither(table, 9 * played))
            _store_copies(plain, stored)
            _store_copies(among_many, 10 * stored)
            halls = plain, among_many, long, big_deck
            costs = [[(await h.run(MOVES_A_ROUND)).cpu_ms for h in halls] for _ in range(runs)]
    names = (
        f"CPU a move, among {10 * stored:,} sessions and not {stored:,}",
        f"CPU a move, after {10 * played:,} moves and not {played:,}",
        f"CPU a move, with {CARDS:,} cards and not the built-in deck",
    )
    baseline, *grown = zip(*costs, strict=True)
    return [
        Figure(name, "ms", cost, baseline, Target(1.2, 1, relative=True))
        for name, cost in zip(names, grown, strict=True)
    ]


async def _dither(table: OurTable, moves: int) -> None:
    """No goal allows a game so long, so its players vote again and again."""
    while len(votes := await table.choices()) < 4 or votes[0].type != "vote":
        await table.play()
    for number in range(moves):
        await table.play(votes[number % len(votes)])


def _upload(server: servers.Server) -> str:
    cards = builtin_decks()["affinity-en"].cards
    many = [
        {"part": card.part, "text": f"{card.text} {copy}"}
        for copy in range(CARDS // len(cards) + 1)
        for card in cards
    ]
    url = f"{server.urls[0]}/api/v1/decks?game=affinity&language=en&name=Big"
    reply = httpx.post(url, json=many[:CARDS], timeout=60, trust_env=False).raise_for_status()
    deck = reply.json()["deck"]
    assert sum(deck["counts"].values()) == CARDS
    return str(deck["id"])


def _store_copies(hall: Hall[OurTable], count: int) -> None:
    """Copies of a game under way, each with a deadline that is far off."""
    keys, model = Keys(Settings().key_prefix), hall.tables[0].id
    with Redis.from_url(hall.server.redis_url, socket_timeout=60) as redis:
        copying = redis.pipeline(transaction=False)
        for name in (f"copy{number}" for number in range(count)):
            for kind in (Kind.SESSION, Kind.EVENTS, Kind.TURNS, Kind.RECEIPTS):
                copying.copy(keys(kind, model), keys(kind, name))
            copying.zadd(keys.deadlines, {name: 2**50})
        assert all(copying.execute())
