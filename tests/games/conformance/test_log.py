"""The log alone tells every game: a reader who has no view knows what a spectator knows."""

import re
from contextlib import suppress
from functools import cache

import msgspec
import pytest

from gamenight.games.refusals import Refusal
from gamenight.games.registry import GAMES
from gamenight.sessions import lobby
from gamenight.sessions.event_types import EVENT_TYPES
from gamenight.sessions.events import Event
from gamenight.sessions.table import HOST
from tests.games.conformance.kit import kit_of
from tests.games.conformance.random_game import RandomGame
from tests.games.tabletop import material

SEEDS = 20
STEPS = 120
every_game = pytest.mark.parametrize("game_id", GAMES)


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


class Reader:
    """Knows no rule of any game."""

    def __init__(self):
        self.seats, self.team_names, self.records = {}, {}, {}
        self.scores = self.opened = self.result = self.pause = None
        self.parts = []

    def read(self, event):
        kind, player = event["type"], event["player"]
        if "players" in event:
            present = (seat for seat in event["players"] if not seat.get("left"))
            self.seats = {seat["id"]: [seat["name"], seat["team"]] for seat in present}
            self.team_names = {team["id"]: team["name"] for team in event["teams"]}
        if kind == "join":
            self.seats[player] = [event["name"], event["team"]]
        elif kind == "update" and player in self.seats:
            self.seats[player] = [event.get("name", self.seats[player][0]), event["team"]]
        elif kind == "leave":
            self.seats.pop(player, None)
        if "team_name" in event:
            self.team_names[event["team"]] = event["team_name"]
        if "record" in event:
            last = event["record"]["turn"] if event["record"] else 0
            self.records = {turn: kept for turn, kept in self.records.items() if turn < last}
            self.records |= {last: event["record"]} if last else {}
        if kind == "turn_opened":
            self.parts = self.parts if self.opened and self.opened["turn"] == event["turn"] else []
            self.opened = event
        self.parts = event.get("parts", self.parts + ([event["text"]] if "part" in event else []))
        self.scores = event.get("scores", self.scores)
        self.pause = None if kind in ("resume", "finish") else event.get("pause_reason", self.pause)
        if kind == "finish" or event.get("reopened"):
            self.result = {f: event[f] for f in ("outcome", "winners") if f in event} or None


class Evening(RandomGame):
    """Also with new names, erasures, lobbies that are set up anew, and rematches."""

    def step(self):
        game, random, luck = self.game, self.random, self.random.random()
        player = random.choice(game.table.ctx.present or ["p1"])
        with suppress(Refusal):
            if game.result and luck < 0.2:
                game.rematch(seed=random.random())
            elif game.status == "lobby" and luck < 0.2:
                self.set_up_anew()
            elif game.status == "playing" and game.phase == "reading" and luck < 0.1:
                game.control("skip")
            elif luck > 0.985:
                game.erase(player)
            elif luck > 0.96:
                game.update(player, name=self.new_name())
            elif luck > 0.94:
                game.update(player, team_name=f"{game.table.player(player).name} & co")
            else:
                super().step()

    def new_name(self):
        """One that nobody has had, also in the games before."""
        return f"Named {self.random.getrandbits(40):x}"

    def set_up_anew(self):
        game, options = self.game, self.kit.set_up(self.random)
        chosen = material(game.table.game.id, options.pop("cards", None))
        game.apply(lobby.configure(game.table, HOST, lobby.Setup(options=options), chosen))


@cache
def moments(game_id, seed):
    """The game at each version."""
    evening, found = Evening(game_id, seed), []
    for _ in range(STEPS):
        before = evening.game.table
        evening.step()
        if evening.game.table is not before and evening.game.events:
            found.append(evening.game.fork())
    return found


def latest(game):
    return [event for event in game.events[-5:] if event["version"] == game.version]


def check(reader, game):
    view, table = as_json(game.view()), game.table
    present = [seat for seat in view["players"] if seat["state"] != "left"]
    assert reader.seats == {seat["id"]: [seat["name"], seat["team"]] for seat in present}
    assert all(reader.team_names[team["id"]] == team["name"] for team in view["teams"])
    assert (reader.result, reader.pause) == (view["result"], view["pause_reason"])
    if board := view["board"]:
        assert reader.scores == as_json(table.game.scores(table.session.state, table.ctx))
        assert [*reader.records] == sorted(game.turns)
        assert reader.opened or "reader" not in board
    whose = board and (board.get("reader") or board.get("totem"))
    if whose and view["phase"] not in (None, "revealing", "reshuffling"):
        sentence = board.get("sentence") or board
        assert [reader.opened.get(field) for field in ("turn", "reader", "author", "text")] == [
            *(view["turn"], whose, sentence.get("author"), sentence.get("text"))
        ]
        assert (reader.opened["phase"] == "composing") == (view["phase"] == "composing")
        assert reader.parts == board.get("parts", [])


@every_game
def test_a_reader_who_follows_the_log_knows_each_name_score_turn_and_text(game_id):
    for seed in range(SEEDS):
        session = None
        for game in moments(game_id, seed):
            if session != game.table.session.link:
                session, reader, heard = game.table.session.link, Reader(), 0
            for event in as_json(game.events[heard:]):
                reader.read(event)
                if event.get("record"):
                    assert event["record"] == as_json(game.turns[event["record"]["turn"]])
            heard = len(game.events)
            check(reader, game)


@every_game
def test_so_does_one_who_reads_it_afterwards_with_all_its_erasures(game_id):
    for seed in range(SEEDS):
        for game in moments(game_id, seed)[::10]:
            reader = Reader()
            for event in as_json(game.events):
                reader.read(event)
            check(reader, game)
            assert reader.records == {number: as_json(turn) for number, turn in game.turns.items()}


@every_game
def test_an_erased_name_is_in_no_event_and_every_other_name_stays(game_id):
    for seed in range(SEEDS):
        for game in moments(game_id, seed)[20::25]:
            named = [seat for seat in game.table.present if seat.name.startswith("Named")]
            for seat in named:
                log = msgspec.json.encode(game.fork().erase(seat.id).events).decode()
                left = [other for other in named if re.search(rf'"{other.name}[" ]', log)]
                assert left == [other for other in named if other != seat]


@pytest.mark.parametrize("game_id", [game_id for game_id in GAMES if kit_of(game_id).hidden])
def test_no_event_holds_what_is_still_a_secret(game_id):
    for game in (game for seed in range(SEEDS) for game in moments(game_id, seed)):
        secrets = kit_of(game_id).hidden.secrets(game) if game.status != "lobby" else ()
        told = msgspec.json.encode(latest(game)).decode()
        assert [secret for secret in secrets if secret in told] == []


def events_of(game_id):
    for game in (game for seed in range(SEEDS) for game in moments(game_id, seed)):
        yield from latest(game)


@every_game
def test_each_event_has_the_fields_that_its_type_promises_and_no_other(game_id):
    for event in events_of(game_id):
        fields = EVENT_TYPES[event["type"]]
        further = event.keys() - {*Event.__struct_fields__}
        assert {*fields.always} <= further <= {*fields.always, *fields.sometimes}, event


def test_the_random_evenings_reach_every_field_but_the_one_that_the_service_adds():
    seen = {field for game_id in GAMES for event in events_of(game_id) for field in event}
    known = {field for each in EVENT_TYPES.values() for field in each.always + each.sometimes}
    assert known - seen == {"session"}
