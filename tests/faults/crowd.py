"""Twenty tables of bots that play game after game, while a test breaks things under them."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count
from threading import Event

import httpx

from gamenight_cli.bots.players import Bots
from tests.harness.api import Stream
from tests.harness.strategies import either_game
from tests.harness.waiting import wait_for

TABLES = 20
PACE_SECONDS = 0.4
# A kill seldom falls between a commit and its reply, so some replies are lost on purpose.
LOSE_ONE_REPLY_IN = 10
# Short games. No timer but the reveal's can run out before the test gives up.
GAMES = (
    (
        "affinity",
        {"harmony_goal": 4, "discord_goal": 4, "compose_seconds": 900, "guess_seconds": 900},
    ),
    ("aficionado", {"target": 1, "read_seconds": 900, "buzz_seconds": 900, "answer_seconds": 900}),
)
MOVES = {"compose", "vote", "guess", "choose", "read", "buzz", "judge"}


@dataclass
class Game:
    bots: Bots
    stream: Stream

    def acknowledged(self):
        return [(move.player, move.type) for move in self.bots.acknowledged]

    def logged(self):
        events = self.bots.table.events()
        return [(event["player"], event["type"]) for event in events if event["type"] in MOVES]

    def assert_ended_well(self):
        view, events = self.bots.table.view(), self.bots.table.events()
        assert view["status"] == "finished"
        assert [event["seq"] for event in events] == list(range(1, len(events) + 1))

        settled = [(each["turn"], "revealing") for each in events if each["type"] == "turn_settled"]
        timeouts = [(each["turn"], each["phase"]) for each in events if each["type"] == "timeout"]
        assert timeouts == settled != []
        if view["game"] == "affinity":
            reshuffles = Counter(each["type"] for each in events)["reshuffle"]
            assert reshuffles == view["board"]["round"] - 1

        assert self.stream.views[-1]["version"] == view["version"]


class Crowd:
    def __init__(self, api):
        self.games = []
        self._api = api
        self._posts = count(1)
        api.http.event_hooks["response"].append(self._lose_some)
        self._last_game = Event()
        self._gone = Event()
        self._threads = ThreadPoolExecutor(TABLES)
        self._tables = [self._threads.submit(self._play, seed) for seed in range(TABLES)]

    def moves(self):
        return sum(len(game.bots.acknowledged) for game in self.games)

    def play_on(self):
        """Wait for two more moves a table, on average."""
        wanted = self.moves() + 2 * TABLES
        wait_for(lambda: self._ended() or self.moves() >= wanted, "the tables to play on")

    def finish(self):
        self._last_game.set()
        wait_for(self._ended, "every game to finish", seconds=120)

    def close(self):
        self._last_game.set()
        self._gone.set()
        self._api.patience = 0
        self._threads.shutdown(wait=False)

    def _lose_some(self, reply):
        if reply.request.method == "POST" and next(self._posts) % LOSE_ONE_REPLY_IN == 0:
            raise httpx.ReadError("The reply was lost.")

    def _ended(self):
        """Raises what any table raised."""
        return len([table.result() for table in self._tables if table.done()]) == TABLES

    def _play(self, seed):
        game, options = GAMES[seed % len(GAMES)]
        while not self._last_game.is_set():
            table = self._api.table(game, options={"reveal_seconds": 1, **options})
            bots = Bots(table, either_game, seed, PACE_SECONDS)
            self.games.append(Game(bots, stream := table.stream(reconnect=True)))
            bots.play(until=lambda view: self._gone.is_set())
            stream.wait_for(lambda view: view["status"] == "finished" or self._gone.is_set())
            stream.close()
