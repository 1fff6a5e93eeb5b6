"""Bots playing every seat that they hold at a table."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from gamenight_cli.bots.client import Json, Refused
from gamenight_cli.bots.table import RemoteTable

IDLE_SECONDS = 0.1


@dataclass(frozen=True)
class Move:
    player: str
    type: str
    fields: Json


Strategy = Callable[[RemoteTable, Json, Random], Move | None]


class Bots:
    def __init__(
        self, table: RemoteTable, strategy: Strategy, seed: int | None = None, pace: float = 0
    ) -> None:
        """`pace` is the pause after each move, in seconds."""
        self.table = table
        self.pace = pace
        self.acknowledged: list[Move] = []
        self._strategy = strategy
        self._random = Random(seed)

    def play(self, until: Callable[[Json], object] = lambda view: False) -> Json:
        """Play to the end, or until a view passes `until`. Returns that view."""
        view = self.table.view()
        while view["status"] != "finished" and not until(view):
            view = self.step(view)
        return view

    def step(self, view: Json) -> Json:
        """Make one move, or wait a moment if there is none. Returns a newer view."""
        try:
            if view["status"] == "paused" and view["pause_reason"] in ("idle", "outage"):
                return self.table.control("resume")
            if view["status"] == "playing" and (move := self._choose(view)):
                reply = self.table.move(move.player, move.type, turn=view["turn"], **move.fields)
                self.acknowledged.append(move)
                time.sleep(self.pace)
                return reply
        except Refused as refusal:
            # A timer or a person got there first.
            if refusal.status != 409:
                raise
        time.sleep(max(IDLE_SECONDS, self.pace / 2))
        return self.table.view()

    def _choose(self, view: Json) -> Move | None:
        return self._strategy(self.table, view, self._random)
