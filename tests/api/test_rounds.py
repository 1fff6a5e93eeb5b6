"""Rounds, and the standings that they leave."""

import json
from collections import Counter
from contextlib import suppress
from itertools import permutations
from random import Random

import pytest

from gamenight_cli.bots.client import Refused
from tests.api.calls import call, problem


def test_a_refused_round_or_guest_says_what_to_do_and_changes_nothing(pair, night, redis):
    def refusal(path, body, token=night.token):
        before = redis.hgetall(f"pair:night:{night.id}"), len(redis.keys("pair:session:*"))
        reply = call(pair, "POST", f"{night.path}/{path}", body, token).json()
        assert (
            redis.hgetall(f"pair:night:{night.id}"),
            len(redis.keys("pair:session:*")),
        ) == before
        return reply["code"], reply["detail"].rpartition("; ")[2]

    night.crowd(2)
    assert refusal("rounds", {"game": "affinity"}) == (
        *("too_few_players", "wait for more, or wake some who are resting."),
    )
    night.crowd(398)
    assert refusal("guests", {"name": "Late"}, None) == (
        "night_full",
        "the host can merge or erase one.",
    )
    assert len(night.seat("affinity")["tables"]) == 80
    assert refusal("rounds", {"game": "affinity", "table_size": 9}) == (
        *("invalid", "table_size: This game takes 3 to 8 players."),
    )
    pairs = {"game": "aficionado-box", "table_size": 2, "options": {"target": None}}
    assert refusal("rounds", pairs) == ("night_full", "make the tables larger.")
    night.control("start")
    assert refusal("rounds", {"game": "affinity"}) == (
        "round_in_play",
        "wait for it, or send `end`.",
    )


def test_a_new_round_deletes_the_last_one_s_lobbies_and_leaves_other_tables(pair, night):
    by_hand = night.table("affinity")
    night.crowd(3)
    night.seat("affinity")
    (lobby,) = night.tables()
    code = lobby.view()["code"]
    shown = night.seat("aficionado")
    assert [(t["id"] == by_hand.id, t["round"], len(t["guests"])) for t in shown["tables"]] == [
        *[(True, None, 3), (False, 1, 3)]
    ]
    for path in (lobby.path, f"/codes/{code}"):
        with problem("not_found"):
            pair.get(path)


@pytest.mark.parametrize("seed", range(3))
def test_whoever_rests_goes_or_comes_after_the_seating_every_table_can_start(night, seed):
    random, guests = Random(seed), night.crowd(13)
    night.seat("affinity", table_size=3)
    for guest in random.sample(guests, 10):
        night.erase(guest) if random.random() < 0.3 else night.change(guest, resting=True)
        night.crowd(random.random() < 0.2)
        shown = night.overview()
        seated = sorted(guest for table in shown["tables"] for guest in table["guests"])
        assert seated == sorted(guest["id"] for guest in shown["guests"] if not guest["resting"])
        assert {table["start_refusal"] for table in shown["tables"]} == {None}
    assert len(night.api.get(night.path)["tables"]) == len(shown["tables"]) < 4
    for table in night.tables():
        assert [table.view(player)["you"]["player"] for player in table.tokens] == [*table.tokens]


def test_the_guests_of_a_deleted_lobby_join_the_round_s_other_tables(pair, night):
    night.crowd(9), night.seat("aficionado", table_size=3)
    first, second, deleted = night.tables()
    first.control("start")
    pair.send("DELETE", deleted.path, token=night.token)
    assert [len(table.view()["players"]) for table in (first, second)] == [5, 4]


def test_the_night_s_controls_reach_every_table_that_allows_them(night):
    night.crowd(9)
    night.seat("affinity", table_size=3)
    night.table("aficionado-box", start=False)
    for control, status in {
        "start": "playing",
        "pause": "paused",
        "resume": "playing",
        "end": "finished",
    }.items():
        assert [table["status"] for table in night.control(control)["tables"]] == [status] * 4
        assert [table.view()["status"] for table in night.tables()] == [status] * 3


def test_only_a_round_s_tables_and_their_rematches_are_kept_from_release_1_0(night, redis):
    night.crowd(3)
    night.seat("affinity")
    tables = [*night.tables(), night.table("affinity", start=False)]
    night.control("start"), night.control("end")
    ids = [name for table in tables for name in (table.id, table.control("rematch")["id"])]
    formats = [json.loads(redis.hget(f"pair:session:{name}", "data"))["format"] for name in ids]
    assert formats == [2, 2, 1, 1]


class RandomNight:
    """Knows whose each seat is by trying tokens, and takes nothing from the night's own count."""

    def __init__(self, night, seed):
        self.night, self.api, self.random = night, night.api, Random(seed)
        self.seats, self.done, self.logs = {}, Counter(), {}
        night.crowd(12)

    def step(self):
        acts = [self.play] * 8 + [self.seat, self.mend, self.mend, self.leave]
        act = self.random.choice([*acts, self.come_or_go, self.merge, self.merge, self.delete])
        with suppress(Refused, IndexError):
            act()
            self.done[act.__name__] += 1
        self.note_seats()
        self.done["steps"] += 1
        assert self.done["steps"] < 2000, self.done

    def table(self, *statuses):
        rows = [row for row in self.night.overview()["tables"] if row["status"] in statuses]
        return self.api.get(f"/sessions/{self.random.choice(rows)['id']}")

    def send(self, view, kind, **body):
        self.api.post(f"/sessions/{view['id']}/{kind}", body, self.night.token)

    def player(self, view):
        return self.random.choice([p["id"] for p in view["players"] if p["state"] != "left"])

    def seat(self):
        with suppress(Refused):
            self.night.control("end")
        options = {"target": 2, "teams": self.random.random() < 0.3}
        self.night.seat("aficionado-box", options=options, table_size=4)
        self.night.control("start")

    def play(self):
        if "pause" not in self.night.overview()["controls"]:
            return self.seat()
        view = self.table("playing")
        return self.send(view, "moves", type="award", player=self.player(view))

    def mend(self):
        view = self.table("playing", "finished")
        fixes = {"type": "undo"}, {"type": "overrule_winner", "player": self.player(view)}
        self.send(view, "controls", **self.random.choice(fixes))

    def leave(self):
        view = self.table("playing")
        self.api.send(
            "DELETE", f"/sessions/{view['id']}/players/{self.player(view)}", token=self.night.token
        )

    def come_or_go(self):
        self.night.arrive(f"Late {self.random.random():.6f}")
        self.night.change(
            self.random.choice([*self.night.tokens]), resting=self.random.random() < 0.5
        )

    def merge(self):
        tables = {
            g: {seat[0] for seat, who in self.seats.items() if who == g} for g in self.night.tokens
        }
        guest, into = self.random.choice(
            [(g, h) for g, h in permutations(tables, 2) if tables[g] and not tables[g] & tables[h]]
        )
        self.night.change(guest, merge_into=into)
        del self.night.tokens[guest]
        self.seats = {seat: into if who == guest else who for seat, who in self.seats.items()}

    def delete(self):
        self.api.send(
            "DELETE", f"/sessions/{self.table('playing', 'finished')['id']}", token=self.night.token
        )

    def note_seats(self):
        for view in self.api.get(self.night.path)["tables"]:
            if any((view["id"], player["id"]) not in self.seats for player in view["players"]):
                for guest, token in self.night.tokens.items():
                    you = (
                        call(self.api, "GET", f"/sessions/{view['id']}", token=token)
                        .json()
                        .get("you")
                    )
                    self.seats |= {(view["id"], you["player"]): guest} if you else {}

    def afresh(self):
        rows = {}
        for view in self.api.get(self.night.path)["tables"]:
            if (moment := (view["id"], view["version"])) not in self.logs:
                parts = (f"/sessions/{view['id']}/{part}" for part in ("turns", "events"))
                self.logs[moment] = [self.api.get(part)["items"] for part in parts]
            turns, events = self.logs[moment]
            winners = {*view["result"]["winners"]} if view["result"] else set()
            for seat in view["players"] if view["status"] != "lobby" else ():
                points = sum((turn["winner"] or {}).get("player") == seat["id"] for turn in turns)
                stayed = seat["state"] != "left"
                if stayed or points or _saw_a_turn(seat["id"], events):
                    row = rows.setdefault(self.seats[view["id"], seat["id"]], [set(), set(), 0])
                    row[0].add(view["id"])
                    row[1] |= (
                        {view["id"]} if stayed and winners & {seat["id"], seat["team"]} else set()
                    )
                    row[2] += points
        return {
            guest: (len(games), len(wins), points) for guest, (games, wins, points) in rows.items()
        }


def _saw_a_turn(player, events):
    there = False
    for event in events:
        if event["player"] == player and event["type"] in ("join", "leave"):
            there = event["type"] == "join"
        if there and event["type"] == "turn_settled":
            return True
    return False


@pytest.mark.parametrize("seed", range(2))
def test_the_kept_standings_are_those_that_the_sessions_give(night, seed):
    played, kinds = RandomNight(night, seed), {"mend", "leave", "merge", "delete"}
    # The server seats at random, so each run goes on until it has had some of everything.
    while played.done["steps"] < 60 or min(played.done[kind] for kind in kinds) < 2:
        played.step()
        shown = night.overview()
        kept = {
            row["guest"]: (row["games"], row["wins"], row["points"]) for row in shown["standings"]
        }
        assert kept == played.afresh()
    assert night.api.get(night.path)["standings"] == shown["standings"]
