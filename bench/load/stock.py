"""Large games, nights and decks, for reading."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

import msgspec
from msgspec import Struct

from gamenight.games.registry import GAMES
from gamenight.service.records import envelope
from gamenight.service.service import Service
from gamenight.sessions.session import Player
from gamenight.store.keys import Kind
from gamenight_cli.bots.client import Client, Json
from gamenight_cli.bots.table import NAMES, RemoteTable

BOX = "aficionado-box"


class Owned(Struct, frozen=True):
    id: str
    token: str


class Night(Owned, frozen=True):
    code: str
    # Their tokens, by id.
    guests: dict[str, str]
    sessions: list[str]


def long_game(client: Client, service: Service, seats: int, turns: int, game: str = BOX) -> Owned:
    table = RemoteTable.open(client, {"game": game}, NAMES[:3])
    table.control("start")
    lengthen(service, [table.id], seats, turns)
    return Owned(table.id, table.host_token)


def lengthen(service: Service, session_ids: Iterable[str], seats: int, turns: int) -> None:
    """Gives box games seats that have left, and turns with an event each, past any limit."""
    redis, keys = service.store.client, service.store.keys
    for name in session_ids:
        table = service.sessions.load(name).table
        players, event = table.session.players, service.sessions.events(table)[-1]
        gone = (
            Player(f"p{n}", f"Player {n}", left=True) for n in range(len(players) + 1, seats + 1)
        )
        table = table.having(players=(*players, *gone), events=event["seq"] + turns)
        ids = [player.id for player in table.session.players]
        settled = {n: _turn(table.game.id, n, ids) for n in range(1, turns + 1)}
        redis.hset(keys(Kind.SESSION, name), "data", envelope.encode_session(table))
        redis.hset(keys(Kind.TURNS, name), mapping=settled)
        logged = (msgspec.json.encode(event | {"seq": event["seq"] + n}) for n in settled)
        redis.rpush(keys(Kind.EVENTS, name), *logged)


def night(client: Client, guests: int, rounds: int, at_once: int = 4) -> Night:
    """Its last round is under way."""
    made = client.post("/nights", {"name": "Gala"})
    path, token = f"/nights/{made['night']['id']}", made["token"]
    with ThreadPoolExecutor(at_once) as doors:
        arrivals = ({"name": f"Visitor {number}"} for number in range(guests))
        came = [*doors.map(lambda body: client.post(f"{path}/guests", body), arrivals)]
    for number in range(rounds):
        if number:
            client.post(f"{path}/controls", {"type": "end"}, token)
        client.post(f"{path}/rounds", {"game": BOX}, token)
        client.post(f"{path}/controls", {"type": "start"}, token)
    tokens = {each["guest"]["id"]: each["token"] for each in came}
    sessions = [table["id"] for table in client.get(path)["tables"]]
    return Night(made["night"]["id"], token, made["night"]["code"], tokens, sessions)


def sentences(count: int, padding: int = 0) -> list[Json]:
    parts = ("beginning", "middle", "end")
    return [{"part": parts[n % 3], "text": f"card {n} {'x' * padding}"} for n in range(count)]


def deck(client: Client, cards: list[Json], game: str = "affinity") -> Owned:
    url = f"{client.addresses[0]}/api/v1/decks?game={game}"
    made = client.http.post(url, json=cards).raise_for_status().json()
    return Owned(made["deck"]["id"], made["token"])


def _turn(game: str, number: int, ids: list[str]) -> bytes:
    """In Aficionado, each seat wins six riddles, which is one short of the target."""
    one, other = ids[number % len(ids)], ids[(number + 1) % len(ids)]
    turn = {"game": game, "turn": number, "reader": one}
    if game == BOX:
        turn["winner"] = {"player": other, "team": None} if number <= 6 * len(ids) else None
    else:
        turn |= {"round": 1, "author": other, "emotion": "sad", "guess": "fun", "correct": False}
    return msgspec.json.encode(msgspec.convert(turn, GAMES[game].shapes.turn))
