"""The cost of each reading route, at its usual size and at ten times that."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import click

from bench import servers
from bench.figures import Figure, Target
from bench.load import stock
from gamenight.service.service import Service
from gamenight.settings import Settings
from gamenight_cli.bots.client import Client
from gamenight_cli.bots.table import NAMES, RemoteTable

DOCUMENT = Path(__file__).parents[2] / "openapi" / "openapi.json"
OPERATOR_KEY = "the-operator-key-of-a-benchmark-run"
# One read of a slow route may or may not meet a garbage collection.
LEAST_READS = 5
# Five webhooks at most, and what comes with the service.
OF_FIXED_SIZE = {"listGames", "listSessionWebhooks", "listNightWebhooks"}
# By operation and variant: what grows tenfold, and the path.
ROUTES = {
    "getSession": ("seats", "/sessions/{crowded}"),
    "findSession": ("seats", "/codes/{code}"),
    "streamSession": ("seats", "/sessions/{crowded}/stream"),
    "listEvents": ("events", "/sessions/{long}/events"),
    "listTurns": ("turns", "/sessions/{long}/turns"),
    "getRecap": ("turns", "/sessions/{long}/recap"),
    "getRecap of a crowded table": ("seats", "/sessions/{crowded}/recap"),
    "getRecap of Affinity": ("turns", "/sessions/{affinity}/recap"),
    "getRecap as CSV": ("turns", "/sessions/{long}/recap?format=csv"),
    "getRoom": ("audience", "/sessions/{watched}/room"),
    "listSessions": ("sessions", "/sessions?limit={page}"),
    "listSessions by size": ("sessions", "/sessions?order=bytes"),
    "listSessions by name": ("sessions", "/sessions?q=visitor"),
    "listNights": ("guests", "/nights?order=bytes"),
    "getServer": ("games in play", "/server"),
    "findNight": ("guests", "/night-codes/{night_code}"),
    "getOverview": ("guests", "/nights/{night}/overview"),
    "streamOverview": ("guests", "/nights/{night}/overview/stream"),
    "getGuest": ("guests", "/nights/{night}/guests/g1"),
    "streamGuest": ("guests", "/nights/{night}/guests/g1/stream"),
    "listHeldTables": ("guests", "/nights/{night}/held"),
    "getNight": ("guests", "/nights/{night}"),
    "streamNight": ("guests", "/nights/{night}/stream"),
    "getNightRecap": ("guests", "/nights/{night}/recap"),
    "getNightRecap as CSV": ("guests", "/nights/{night}/recap?format=csv"),
    "getNightRecap of standings": ("guests", "/nights/{night}/recap?format=csv&sheet=standings"),
    "listDecks": ("cards", "/decks?uploaded=true&order=bytes"),
    "getDeck": ("cards", "/decks/{deck}"),
    "getDeck as CSV": ("cards", "/decks/{deck}?format=csv"),
    "listCards": ("cards", "/decks/{deck}/cards"),
}


def unaccounted_for() -> set[str]:
    """The document's GET routes that are neither measured nor of fixed size."""
    paths = json.loads(DOCUMENT.read_text())["paths"].values()
    reading = {item["get"]["operationId"] for item in paths if "get" in item}
    return reading - OF_FIXED_SIZE - ROUTES.keys()


async def measure(quick: bool) -> list[Figure]:
    """A stream is read up to its first message. The CPU is the API's and Redis's."""
    if missing := unaccounted_for():
        raise click.ClickException(f"Measure {sorted(missing)}, or list them as of fixed size.")
    runs, seconds = (1, 0.1) if quick else (3, 0.2)
    figures = []
    with ExitStack() as held:
        readers = [held.enter_context(_stocked(scale)) for scale in (1, 10)]
        for name, (grown, path) in ROUTES.items():
            costs = [[reader.cpu_ms(path, seconds) for reader in readers] for _ in range(runs)]
            usual, tenfold = zip(*costs, strict=True)
            said = f"CPU of {name}, with ten times the {grown}"
            figures.append(Figure(said, "ms", tenfold, usual, Target(10, relative=True)))
    return figures


class _Reader:
    def __init__(self, server: servers.Server, client: Client, scale: int) -> None:
        self._server, self._client = server, client
        service = Service(Settings.from_environment({"REDIS_URL": server.redis_url}))
        night = stock.night(client, guests=40 * scale, rounds=3)
        stock.lengthen(service, night.sessions, seats=5, turns=20)
        crowded = stock.long_game(client, service, seats=10 * scale, turns=90).id
        self._deck = stock.deck(client, stock.sentences(500 * scale, padding=20))
        self._names = {
            "crowded": crowded,
            "code": client.get(f"/sessions/{crowded}")["code"],
            "long": stock.long_game(client, service, 6, 90 * scale).id,
            "affinity": stock.long_game(client, service, 6, 90 * scale, "affinity-box").id,
            "watched": _watched(client, audience=100 * scale),
            "page": 20 * scale,
            "night": night.id,
            "night_code": night.code,
            "deck": self._deck.id,
        }

    def cpu_ms(self, path: str, seconds: float) -> float:
        url = f"{self._server.urls[0]}/api/v1{path.format(**self._names)}"
        token = self._deck.token if path.startswith("/decks/") else OPERATOR_KEY
        self._read(url, token)
        before, until, count = self._cpu_seconds(), time.monotonic() + seconds, 0
        while count < LEAST_READS or time.monotonic() < until:
            self._read(url, token)
            count += 1
        return 1000 * (self._cpu_seconds() - before) / count

    def _cpu_seconds(self) -> float:
        return sum(self._server.cpu_seconds().values())

    def _read(self, url: str, token: str) -> None:
        headers = {"Authorization": f"Bearer {token}"}
        with self._client.http.stream("GET", url, headers=headers) as reply:
            for chunk in reply.raise_for_status().iter_bytes():
                if chunk.endswith(b"\n\n"):
                    break


@contextmanager
def _stocked(scale: int) -> Iterator[_Reader]:
    settings = {"GAMENIGHT_RATE_LIMITS": "off", "GAMENIGHT_OPERATOR_KEY": OPERATOR_KEY}
    with servers.gamenight("api", **settings) as server, closing(Client(*server.urls)) as client:
        yield _Reader(server, client, scale)


def _watched(client: Client, audience: int) -> str:
    """A table whose whole audience answered its last turn."""
    options = {"compose_seconds": None, "guess_seconds": None, "reveal_seconds": 0}
    table = RemoteTable.open(client, {"game": "affinity", "options": options}, NAMES[:3])
    table.control("start")
    for player in table.tokens:
        hand = table.view(player)["you"]["hand"]
        view = table.move(player, "compose", **{part: hand[part][0]["id"] for part in hand})

    def answer(_: int) -> None:
        token = client.post(f"{table.path}/audience", {})["token"]
        said = {"turn": view["turn"], "emotion": "sad"}
        client.post(f"{table.path}/audience/answers", said, token)

    with ThreadPoolExecutor(20) as phones:
        [*phones.map(answer, range(audience))]
    table.move(table.able(view, "guess")[0], "guess", emotion="sad")
    return table.id
