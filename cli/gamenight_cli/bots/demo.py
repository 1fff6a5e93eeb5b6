"""`gamenight demo`: a table of bots for each game, playing one rematch after another."""

import time
from collections.abc import Callable
from dataclasses import replace
from threading import Thread

import click
import httpx

from gamenight.settings import Settings
from gamenight_cli.bots import affinity, aficionado
from gamenight_cli.bots.client import Client, Refused
from gamenight_cli.bots.players import Bots
from gamenight_cli.bots.table import NAMES, RemoteTable

PLAYERS = 4
PACE_SECONDS = 2.0
# Bots do not vote on each other's sentences, so this is all the time that there is to read one.
THINKING_SECONDS = 5.0
ENDING_SECONDS = 20.0
PATIENCE_SECONDS = 60.0

Duty = Callable[[RemoteTable], None]


def start_demo(settings: Settings, address: str) -> None:
    client = Client(address, patience=PATIENCE_SECONDS)
    for demo in (
        ("affinity", _seat_bots, affinity.see_through),
        ("aficionado", _seat_players, _play_aficionado),
    ):
        Thread(target=_host, args=(client, settings, *demo), daemon=True).start()


def _seat_bots(table: RemoteTable) -> None:
    for _ in range(PLAYERS):
        table.add_bot(pace_seconds=THINKING_SECONDS)


def _seat_players(table: RemoteTable) -> None:
    for name in NAMES[:PLAYERS]:
        table.join(name)


def _play_aficionado(table: RemoteTable) -> None:
    Bots(table, aficionado.next_move, pace=PACE_SECONDS).play()


def _host(client: Client, settings: Settings, game: str, seat: Duty, play: Duty) -> None:
    name = game.title()
    try:
        body = {"game": game, "name": f"{name} demo"}
        table = RemoteTable.open(client, body, key=settings.create_key)
        seat(table)
        view = table.control("start")
        address = settings.public_url or client.addresses[0]
        click.echo(f"Watch the bots play {name} at {address}/tv/{view['id']}")
        while True:
            play(table)
            time.sleep(ENDING_SECONDS)
            table = replace(table, id=table.control("rematch")["id"])
            table.control("start")
    except (Refused, httpx.TransportError) as error:
        click.echo(f"The {name} bots stopped: {error}", err=True)
