"""Random games of every kind. At each ending, the screens and the CSV must agree with the turns."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from functools import cache

import pytest

from gamenight.games.refusals import Refusal
from gamenight.sessions.history import History
from gamenight.sessions.table import HOST, Viewer
from gamenight_api.spreadsheets import as_csv
from gamenight_dashboard.widgets.typography import plain
from tests.dashboard.tv.reckoning import Race, Tracks
from tests.games.conformance.random_game import RandomGame
from tests.games.tabletop import Tabletop
from tests.harness.components import bars, cells, figures, having, legend, names_in, texts, walk
from tests.harness.tv import night_at, recap_at, scene_at

pytestmark = pytest.mark.usefixtures("drawing")

SEEDS = 21
MOST_ENDINGS = 3
RECKONINGS = {
    "affinity": Tracks,
    "affinity-box": Tracks,
    "aficionado": Race,
    "aficionado-box": Race,
    "with bots": Tracks,
    "narrated": Race,
}
LONG, SHORT = {"harmony_goal": 30, "discord_goal": 30}, {"harmony_goal": 1, "discord_goal": 5}
# Options for a third of the tables, which are crowded, and for another third.
NUDGES = {
    "affinity": (LONG, SHORT | {"family": True, "cards": None}),
    "affinity-box": (LONG, SHORT),
    "aficionado": ({"target": 7}, {"target": 7, "teams": True, "answers": "typed", "cards": None}),
    "aficionado-box": ({"target": 30}, {"target": 7, "teams": True}),
}
ANYWHERE = {"stopped", "played out", "leaver", "namesakes", "left out", "overruled", "ended twice"}
AFFINITY = ANYWHERE | {"timeout", "tie", "past the goal", "winner left"}
AFICIONADO = ANYWHERE | {"tie", "teams", "team left", "leader left"}
SITUATIONS = {
    "affinity": AFFINITY | {"the table's vote", "reader outvoted", "no guess"},
    "affinity-box": AFFINITY | {"undo"},
    "aficionado": AFICIONADO | {"timeout", "shared win", "a teammate typed"},
    "aficionado-box": AFICIONADO | {"undo"},
    "with bots": {"stopped", "played out", "a bot won", "a bot left", "a bot guessed", "timeout"},
    "narrated": {"stopped", "played out", "alone", "twelve", "teams", "leaver", "wrong answer"},
}

every_game = pytest.mark.parametrize("game_id", RECKONINGS)


class Evening(RandomGame):
    """Random play, nudged toward what it would seldom reach."""

    def __init__(self, game_id, seed):
        super().__init__(game_id, seed)
        self.crowded = seed % 3 == 0
        if seed % 3 < 2:
            options = self.kit.set_up(self.random) | NUDGES[game_id][seed % 3]
            self.game = Tabletop(game_id, 6, seed=seed, **options)
        for _ in range(6 * self.crowded):
            with suppress(Refusal):
                self.join()

    def join(self):
        """A newcomer may bear the name of someone who left."""
        gone = [player.name for player in self.game.table.session.players if player.left]
        self.game.join(self.random.choice([*gone, f"G{len(self.game.events)}"]))

    def step(self):
        game, luck = self.game, self.random.random()
        seats = game.players
        voters, typists = (
            [s.id for s in seats if move in s.actions] for move in ("vote", "answer")
        )
        if voters and luck < 0.2:
            for voter in voters:
                game.send(voter, "vote", emotion=self.random.choice(["fun", "sad"]))
            game.control("skip")
        elif typists and luck < 0.8:
            game.apply(self.decide(Viewer(self.random.choice(typists)), "answer"))
        elif game.table.result and luck < 0.6:
            kind = "undo" if "undo" in game.controls and luck < 0.3 else self.correction
            with suppress(Refusal):
                game.apply(self.decide(HOST, kind))
        elif luck > 0.85 and (game.table.result or (self.crowded and game.status == "playing")):
            self.go_home()
        else:
            super().step()

    def go_home(self):
        """Someone leaves with their whole team, and others take the seats if they may."""
        present = list(self.game.table.present)
        for first in self.random.sample(present, bool(present)):
            for player in present:
                if player is first or (player.team and player.team == first.team):
                    self.game.leave(player.id)
                    with suppress(Refusal):
                        self.join()


class WithBots(Evening):
    def __init__(self, seed):
        super().__init__("affinity", seed)
        goals = {"harmony_goal": 1 + seed % 4, "discord_goal": 5}
        self.game = Tabletop("affinity", 1 + seed % 3, seed=seed, reveal_seconds=0, **goals)
        for _ in range(2 + seed % 2):
            self.game.add_bot()

    def step(self):
        game = self.game
        bots = {seat.id for seat in game.players if seat.bot}
        moves = [(s.id, move) for s in game.players if s.id not in bots for move in s.actions]
        if game.due is not None and (not moves or self.random.random() < 0.5):
            game.time_out()
        elif moves and self.random.random() < 0.9:
            player, move = self.random.choice(moves)
            game.apply(self.decide(Viewer(player), move))
        else:
            super().step()


class Narrated(Evening):
    def __init__(self, seed):
        super().__init__("aficionado", seed)
        players, teams = [(1, False), (2, False), (12, False), (6, True)][seed % 4]
        options = {"teams": teams, "target": [2, 5, None][seed % 3], "reveal_seconds": 0}
        self.game = Tabletop("aficionado", players, seed=seed, narrator=True, **options).start()

    def step(self):
        if self.game.status == "playing" and self.game.phase == "reading":
            self.game.time_out()
        else:
            super().step()


VARIANTS = {"with bots": WithBots, "narrated": Narrated}


@cache
def endings(game_id):
    found = []
    for seed in range(SEEDS):
        played = VARIANTS[game_id](seed) if game_id in VARIANTS else Evening(game_id, seed)
        game, own = played.game, []
        for _ in range(played.random.randint(10, 160)):
            version = game.table.session.version
            played.step()
            if game.table.result and game.table.session.version != version:
                own.append(game.fork())
            if len(own) == MOST_ENDINGS:
                break
        if game.table.under_way:
            own.append(game.control("end"))
        found += own
    return [(game, RECKONINGS[game_id](game)) for game in found]


@every_game
def test_the_ending_says_what_the_turns_do(game_id):
    for game, truth in endings(game_id):
        assert texts(having(scene_at(game).blocks, "outcome"), "fit") == truth.ending()


@every_game
def test_a_night_s_tile_says_what_the_turns_do(game_id):
    for game, truth in endings(game_id):
        (tile,) = having(night_at(game), "tile")
        assert texts(tile, "state") == [truth.title()]
        meters = [plain([m.children[0], m.children[-1]]) for m in having(tile, "meter")]
        everyone = truth.meters()
        assert meters == everyone[: len(meters)]
        unseen = len(everyone) - len(meters)
        counts = [re.search(r"\d+", more)[0] for more in texts(tile, "more")]
        assert counts == [str(unseen)] * bool(unseen)
        assert bool(meters) == bool(everyone)

        sides = truth.winners()
        members = [id for id, seat in truth.seats.items() if {id, seat["team"]} & set(sides)]
        named = sorted(names_in(having(tile, "winners")))
        members = [id for id in members if not truth.seats[id]["bot"]]
        stayed = {truth.names[id] for id in members if id not in truth.left}
        assert bool(named) == bool(members if isinstance(truth, Tracks) else sides)
        assert named == sorted(truth.labels(sides)) or (
            stayed <= set(named) <= {truth.names[id] for id in members}
        )


def assert_owns_up(chart, shown, everyone):
    unseen = len(everyone) - len(shown)
    assert plain(chart.children[0]).partition(" (")[2] == f"{unseen} more not shown)" * bool(unseen)


def assert_tracks(charts, truth):
    tracks, understanding, confusions = figures(charts)
    assert [list(line.y) for line in tracks.data] == [truth.harmony, truth.discord]
    assert legend(tracks) == [f"Harmony · {truth.steps[0]}", f"Discord · {truth.steps[1]}"]
    shown, understood = cells(understanding), truth.understanding()
    assert shown == {pair: understood.get(pair, "") for pair in shown}
    names = {author for author, _ in shown}
    assert names <= set(truth.labels(truth.seats))
    assert len(names) == min(len(truth.seats), 10)
    assert_owns_up(charts[1], names, truth.seats)
    assert Counter({pair: int(n) for pair, n in cells(confusions).items()}) == truth.confusions()


def assert_race(charts, truth):
    *race, answers = figures(charts)
    assert len(race) == bool(truth.target)
    if race:
        lines = {f"{truth.label(side)} · {line[-1]}": line for side, line in truth.race.items()}
        drawn = [list(line.y) for line in race[0].data]
        assert drawn == [lines[name] for name in legend(race[0])]
        assert [line[-1] for line in drawn] == sorted(truth.scores.values(), reverse=True)[:12]
        assert_owns_up(charts[0], set(legend(race[0])), lines)
    shown, tallies = dict(bars(answers)), truth.answers()
    assert shown == {name: tallies[name][1] for name in shown}
    best_first = sorted((right for right, _ in tallies.values()), reverse=True)
    assert [tallies[name][0] for name in shown] == best_first[:12]
    assert_owns_up(charts[-1], shown, tallies)


@every_game
def test_the_charts_and_quotations_say_what_the_turns_do(game_id):
    for game, truth in endings(game_id):
        shown = recap_at(game)
        if not truth.turns:
            assert plain(shown) == "No turn was played."
            continue
        check = assert_tracks if isinstance(truth, Tracks) else assert_race
        check(having(shown, "chart"), truth)
        quoted = [plain(part) for part in walk(having(shown, "reel")) if part.type == "Li"]
        assert quoted == truth.quotes()


@every_game
def test_the_csv_says_what_the_turns_do(game_id):
    for game, truth in endings(game_id):
        history = History(game.table, list(game.turns.values()))
        text = as_csv(history.columns("en"), history.rows("en"))
        rows = [truth.row(number, turn) for number, turn in enumerate(truth.turns, 1)]
        assert list(csv.DictReader(io.StringIO(text))) == rows


def situations(game, truth):
    kinds, turns = Counter(event["type"] for event in game.events), truth.turns
    met = {
        "stopped": truth.stopped,
        "played out": not truth.stopped,
        "leaver": truth.left & set(truth.points),
        "namesakes": any("#" in label for label in truth.labels(truth.seats)),
        "left out": turns and len(truth.seats) > 12,
        "overruled": kinds["overrule_guess"] or kinds["overrule_winner"],
        "ended twice": kinds["finish"] > 1,
        "undo": kinds["undo"],
        "timeout": kinds["timeout"],
    }
    if isinstance(truth, Tracks):
        voted = [turn for turn in turns if turn.get("by_vote")]
        bots = {id for id, seat in truth.seats.items() if seat["bot"]}
        return met | {
            "a bot won": bots & set(truth.winners()),
            "a bot left": turns and bots & truth.left,
            "a bot guessed": any(turn["reader"] in bots and turn["guess"] for turn in turns),
            "tie": truth.title() == "It’s a draw!",
            "past the goal": truth.steps[0] > truth.goals[0],
            "winner left": truth.left & set(truth.winners()),
            "the table's vote": voted,
            "reader outvoted": any(
                t["votes"].get(t["reader"], 0) not in (0, t["guess"]) for t in voted
            ),
            "no guess": any(not turn["guess"] for turn in turns),
        }
    attempts = [tried for turn in turns for tried in turn.get("attempts", ())]
    return met | {
        "tie": truth.stopped and truth.best and len(truth.leaders) > 1,
        "alone": len(truth.seats) == 1 and truth.best,
        "twelve": len(truth.seats) >= 12 and truth.best,
        "wrong answer": any(not tried["correct"] for tried in attempts),
        "shared win": len(truth.winners()) > 1,
        "teams": truth.teams and truth.best,
        "team left": truth.left & set(truth.teams) & set(truth.scores),
        "leader left": truth.best and truth.left & set(truth.leaders),
        "a teammate typed": any(tried["typed_by"] and tried["correct"] for tried in attempts),
    }


@every_game
def test_the_random_games_meet_every_awkward_situation(game_id):
    met = {name for end in endings(game_id) for name, held in situations(*end).items() if held}
    assert SITUATIONS[game_id] - met == set()
