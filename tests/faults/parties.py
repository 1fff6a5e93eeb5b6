"""People who play all evening through any fault, and note each write that is acknowledged."""

import csv
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import cycle
from random import Random
from threading import Event

from gamenight_cli.bots.client import Refused
from gamenight_cli.bots.players import Move
from tests.harness.api import PlayedTable
from tests.harness.night import HostedNight
from tests.harness.programs import ROOT
from tests.harness.strategies import either_game
from tests.harness.waiting import wait_for

PACE_SECONDS = 0.15
GUESTS, TABLE_SIZE = 6, 3
EXTEND_CHANCE = 0.15
LOGGED_FIELDS = {"emotion", "part", "correct"}
# Short games. No timer but the reveal's can run out before the test gives up.
RIDDLES = {"reveal_seconds": 1, "buzz_seconds": 900, "target": 2}
GOALS = {"harmony_goal": 4, "discord_goal": 4}
WITH_BOTS = "affinity", {"reveal_seconds": 1, "compose_seconds": 900, "guess_seconds": 900, **GOALS}
NARRATED = "aficionado", {**RIDDLES, "narrator": True, "part_seconds": 1}
SPOKEN = "aficionado", {**RIDDLES, "read_seconds": 900, "answer_seconds": 900, "target": 30}
# Nobody reaches that target, so the host ends it.
SPOKEN_TURNS = 2

with (ROOT / "gamenight/decks/builtin/aficionado-en.csv").open(encoding="utf-8-sig") as deck:
    SOLUTIONS = {(r["part1"], r["part2"], r["part3"]): r["solution"] for r in csv.DictReader(deck)}


def next_move(table, view, random):
    if not view["options"].get("narrator"):
        return either_game(table, view, random)
    if not (players := table.able(view, "answer")):
        return None
    if random.random() < 0.2:
        return Move(players[-1], "pass", {})
    return Move(players[0], "answer", {"text": SOLUTIONS[tuple(view["board"]["parts"])]})


@contextmanager
def _unless_too_late():
    try:
        yield
    except Refused as refusal:
        if refusal.status != 409:
            raise


@dataclass
class Game:
    """What was acknowledged at one table: who sat down, and then each event that was asked for."""

    table: PlayedTable
    names: list
    bots: list = field(default_factory=list)
    acknowledged: list = field(default_factory=list)
    turn: int = 0
    ended: bool = False


class Party:
    """`play` goes on until the evening's last game."""

    def __init__(self, evening):
        self.evening, self.api = evening, evening.api
        self.games, self.tokens = [], {}

    def writes(self):
        return sum(len(game.acknowledged) for game in self.games)

    def play_out(self, game):
        """A table's writes go one at a time, so its log must have them in the same order."""
        table, random = game.table, Random(self.evening.random.random())
        # A process that streams a table drafts its moves from memory.
        stream = self.evening.screens.stream(table.path, reconnect=True)
        while not self.evening.abandoned.is_set():
            tokens, view = dict(self.tokens), table.view()
            seats = (seat for seat in view["players"] if seat["name"] in tokens)
            table.tokens = {seat["id"]: tokens[seat["name"]] for seat in seats}
            game.turn = view["turn"]
            if view["status"] == "finished":
                break
            with _unless_too_late():
                self._write(game, view, random)
            time.sleep(PACE_SECONDS)
        stream.close()

    def _write(self, game, view, random):
        table = game.table
        if view["status"] == "paused":
            self._resume(game)
        elif view["status"] == "playing" and (move := next_move(table, view, random)):
            if view["deadline"] and random.random() < EXTEND_CHANCE:
                # Unlike most moves, the rules would take this twice.
                told = {"type": "extend", "seconds": random.randint(1, 60)}
                self._send(game, "controls", told | {"wait": view["wait"]}, table.host_token)
                game.acknowledged.append(told)
            told = {"type": move.type, "turn": view["turn"]}
            self._send(game, "moves", told | move.fields, table.tokens[move.player])
            shown = {name: move.fields[name] for name in LOGGED_FIELDS & {*move.fields}}
            game.acknowledged.append(told | shown | {"player": move.player})

    def _send(self, game, route, body, token):
        """One key lasts through a pause, after which a try that timed out may still land."""
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": secrets.token_hex(16)}
        path = f"{game.table.path}/{route}"
        while (reply := self.api._insist("POST", path, body, headers)).is_error:
            if (refusal := Refused(reply)).code != "paused":
                raise refusal
            self._resume(game)

    def _resume(self, game):
        with _unless_too_late():
            game.table.control("resume")
            game.acknowledged.append({"type": "resume"})


class Night(Party):
    """Round after round. In each a latecomer arrives, and after it the earliest guest rests."""

    def __init__(self, evening, rounds):
        super().__init__(evening)
        self._rounds = cycle(rounds)
        self.guests, self.rounds, self.notices = {}, [], []

    def play(self):
        self.night = night = HostedNight(self.api)
        self.hook = self.evening.receiver().hook(night)
        self.tv = self.evening.screens.stream(f"{night.path}/overview", reconnect=True)
        for _ in range(GUESTS):
            self._arrive()
        while not self.evening.ending.is_set():
            self._play_round(*next(self._rounds))
            night.change([*self.guests.values()][len(self.rounds) - 1], resting=True)
        night.control("finish")
        self.notices.append(("night_finished", None))

    def _arrive(self):
        name = f"Visitor {len(self.guests) + 1}"
        self.guests[name] = guest = self.night.arrive(name)
        self.tokens[name] = self.night.tokens[guest]
        return name

    def _seat(self, game, options):
        """A failover may take back a timer's ending of a game, for a moment."""
        try:
            return self.night.seat(game, table_size=TABLE_SIZE, options=options)
        except Refused as refusal:
            if refusal.code != "round_in_play":
                raise
            return None

    def _play_round(self, game, options):
        night, names = self.night, {guest: name for name, guest in self.guests.items()}
        seated = wait_for(lambda: self._seat(game, options), "the last round to be over")
        self.rounds.append(number := seated["round"]["number"])
        self.notices.append(("round", number))
        games = [
            Game(PlayedTable(self.api, row["id"], night.token), [names[g] for g in row["guests"]])
            for row in seated["tables"]
            if row["round"] == number
        ]
        self.games += games
        if game == "affinity":
            for each in games:
                each.bots.append(each.table.add_bot(pace_seconds=0.3))
        night.control("start")
        with ThreadPoolExecutor(len(games)) as threads:
            playing = [threads.submit(self.evening.watched, self.play_out, g) for g in games]
            self.evening.watched(self._host, games, ends=(game, options) == SPOKEN)
        for table in playing:
            table.result()

    def _host(self, games, ends):
        late = self._arrive()
        table = self.night.guest(self.guests[late])["table"]
        for game in games:
            if game.table.id == table:
                game.names.append(late)
        self.night.control("announce", text=(text := f"Welcome, {late}"))
        self.notices.append(("announce", text))
        if ends:
            while min(game.turn for game in games) <= SPOKEN_TURNS:
                if self.evening.abandoned.wait(PACE_SECONDS):
                    return
            self.night.control("end")
            for game in games:
                game.ended = True


class Friends(Party):
    """Game after game outside any night, each joined by name and with a webhook of its own."""

    def __init__(self, evening):
        super().__init__(evening)
        self.hooks = []

    def play(self):
        for game, options in cycle((WITH_BOTS, NARRATED)):
            if self.evening.ending.is_set():
                return
            table = self.api.table(game, 0, start=False, options=options)
            self.hooks.append(self.evening.receiver().hook(table))
            self.games.append(played := Game(table, ["Ana", "Bo"]))
            self.tokens = {name: table.tokens[table.join(name)] for name in played.names}
            if game == "affinity":
                played.bots += [table.add_bot(pace_seconds=0.3) for _ in range(2)]
            table.control("start")
            self.play_out(played)


class Evening:
    """Two nights and a table of friends. `screens` is the client that streams."""

    def __init__(self, api, screens, receiver, seed):
        self.api, self.screens, self.receiver, self.random = api, screens, receiver, Random(seed)
        self.ending, self.abandoned, self._errors = Event(), Event(), []
        self.nights = [
            Night(self, (WITH_BOTS, SPOKEN, NARRATED)),
            Night(self, (SPOKEN, NARRATED, WITH_BOTS)),
        ]
        self.friends = Friends(self)
        self.parties = [*self.nights, self.friends]
        self._threads = ThreadPoolExecutor(len(self.parties))
        self._playing = [self._threads.submit(self.watched, party.play) for party in self.parties]

    def watched(self, play, *arguments, **options):
        """The first error in any thread ends the evening."""
        try:
            play(*arguments, **options)
        except Exception as error:
            self._errors.append(error)
            self.close()
            raise

    def play_on(self):
        """Wait for two more writes from every party."""
        wanted = [(party, party.writes() + 2) for party in self.parties]
        self._wait_for(lambda: all(party.writes() >= n for party, n in wanted), "play to go on")

    def finish(self):
        self.ending.set()
        self._wait_for(lambda: all(each.done() for each in self._playing), "every game to end", 120)

    def close(self):
        self.ending.set()
        self.abandoned.set()
        self.api.patience = 0
        self._threads.shutdown(wait=False)

    def _wait_for(self, condition, what, *seconds):
        def tables():
            views = (game.table.view() for party in self.parties for game in party.games[-2:])
            shown = ("id", "game", "status", "phase", "now", "deadline")
            return f"{what}: {[[view[name] for name in shown] for view in views]}"

        wait_for(lambda: self._errors or condition(), tables, *seconds)
        if self._errors:
            raise self._errors[0]
