"""`gamenight demo`: a table of bots for each game, playing one rematch after another."""

import time
from dataclasses import replace
from threading import Thread

import click
import httpx

from gamenight.settings import Settings
from gamenight_cli.bots.client import Client, Refused
from gamenight_cli.bots.players import Bots
from gamenight_cli.bots.strategies import STRATEGIES
from gamenight_cli.bots.table import NAMES, RemoteTable

PLAYERS = 4
PACE_SECONDS = 2.0
ENDING_SECONDS = 20.0
PATIENCE_SECONDS = 60.0


def start_demo(settings: Settings, address: str) -> None:
    client = Client(address, patience=PATIENCE_SECONDS)
    for game in STRATEGIES:
        Thread(target=_host, args=(client, game, settings), daemon=True).start()


def _host(client: Client, game: str, settings: Settings) -> None:
    name = game.title()
    try:
        body = {"game": game, "name": f"{name} demo"}
        table = RemoteTable.open(client, body, NAMES[:PLAYERS], settings.create_key)
        view = table.control("start")
        address = settings.public_url or client.addresses[0]
        click.echo(f"Watch the bots play {name} at {address}/tv/{view['id']}")
        while True:
            Bots(table, pace=PACE_SECONDS).play()
            time.sleep(ENDING_SECONDS)
            table = replace(table, id=table.control("rematch")["id"])
            table.control("start")
    except (Refused, httpx.TransportError) as error:
        click.echo(f"The {name} bots stopped: {error}", err=True)
