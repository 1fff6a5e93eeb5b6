"""Hosting a game of Affinity that the server's own bots play."""

import time

from gamenight_cli.bots.client import Json, Refused
from gamenight_cli.bots.table import RemoteTable

LOOK_SECONDS = 1.0


def see_through(table: RemoteTable) -> None:
    """Wait for the game's end, and resume it whenever it pauses itself."""
    while (view := table.view())["status"] != "finished":
        try:
            if view["pause_reason"] == "idle":
                _remove_people(table, view)
            if view["pause_reason"] in ("idle", "outage"):
                table.control("resume")
        except Refused as refusal:
            # A person got there first.
            if refusal.status not in (404, 409):
                raise
        time.sleep(LOOK_SECONDS)


def _remove_people(table: RemoteTable, view: Json) -> None:
    """Bots do not play on without a visitor who took a seat and walked away."""
    for seat in view["players"]:
        if not seat["bot"] and seat["state"] == "playing":
            table.client.send(
                "DELETE", f"{table.path}/players/{seat['id']}", token=table.host_token
            )
