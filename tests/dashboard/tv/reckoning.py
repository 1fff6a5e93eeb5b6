"""What a finished game's screens should say, worked out from its turns with none of their code."""

from collections import Counter
from itertools import accumulate

from tests.harness.tv import as_json


def phrase(names, most=12):
    if len(names) > most:
        return f"{', '.join(names[:most])} and {len(names) - most} more"
    return " & ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


class Reckoning:
    """From the view it takes who sat where, the options, and whether the game was stopped."""

    def __init__(self, game):
        view = as_json(game.view())
        self.turns = as_json(list(game.turns.values()))
        self.options, self.result = view["options"], view["result"]
        self.stopped = any(event["type"] == "end" for event in game.events)
        self.seats = {player["id"]: player for player in view["players"]}
        self.teams = {team["id"]: team for team in view["teams"]}
        self.names = {id: side["name"] for id, side in (self.seats | self.teams).items()}
        self.left = {id for id, seat in self.seats.items() if seat["state"] == "left"}
        self.left |= {id for id, team in self.teams.items() if set(team["players"]) <= self.left}

    def label(self, side):
        name, bot, gone = self._looks(side)
        kind = self.seats if side in self.seats else self.teams
        alike = [s for s in kind if self._looks(s) == self._looks(side)]
        number = f" #{alike.index(side) + 1}" if len(alike) > 1 else ""
        return name + number + " (bot)" * bot + " (left)" * gone

    def labels(self, sides):
        return [self.label(side) for side in sides]

    def _looks(self, side):
        return self.names[side], side in self.seats and self.seats[side]["bot"], side in self.left


class Tracks(Reckoning):
    def __init__(self, game):
        super().__init__(game)
        right = [turn["guess"] == turn["emotion"] for turn in self.turns]
        self.harmony = [*accumulate(right, initial=0)]
        self.discord = [*accumulate((not r for r in right), initial=len(self.options["expert"]))]
        self.points = Counter(t["author"] for t in self.turns if t["guess"] == t["emotion"])
        self.goals = self.options["harmony_goal"], self.options["discord_goal"]
        self.steps = self.harmony[-1], self.discord[-1]
        self.arrived = tuple(s >= goal for s, goal in zip(self.steps, self.goals, strict=True))

    def title(self):
        titles = {(1, 0): "Harmony wins!", (1, 1): "It’s a draw!", (0, 1): "Discord wins…"}
        return "The game was ended" if self.stopped else titles[self.arrived]

    def credit(self):
        return "Harmony {} · Discord {}".format(*self.steps)

    def winners(self):
        """The turns do not say who was dealt into the last round."""
        return self.result["winners"] if self.title() == "Harmony wins!" else []

    def ending(self):
        winners = self.labels(self.winners())
        return [self.title(), self.credit(), *([phrase(winners)] if winners else [])]

    def meters(self):
        sides = zip(("Harmony", "Discord"), self.steps, self.goals, strict=True)
        return [f"{side}{n}" if n >= goal else f"{side}{n}/{goal}" for side, n, goal in sides]

    def understanding(self):
        right, total = Counter(), Counter()
        for turn in self.turns:
            opinions = dict(turn.get("votes", {}))
            if turn["guess"] and not turn.get("by_vote"):
                opinions[turn["reader"]] = turn["guess"]
            for listener, opinion in opinions.items():
                pair = self.label(turn["author"]), self.label(listener)
                total[pair] += 1
                right[pair] += opinion == turn["emotion"]
        return {pair: f"{right[pair]}/{total[pair]}" for pair in total}

    def confusions(self):
        return Counter(_emotions(turn) for turn in self.turns)

    def quotes(self):
        return [
            "{}{} meant: {}. The {}: {}.".format(
                turn["text"],
                self.label(turn["author"]),
                _emotions(turn)[0],
                "table’s guess" if turn["by_vote"] else "guess",
                _emotions(turn)[1],
            )
            for turn in self.turns
            if "text" in turn
        ]

    def row(self, number, turn):
        row = {
            "sentence": str(number),
            "turn": str(turn["turn"]),
            "author": self.names[turn["author"]],
            "reader": self.names[turn["reader"]],
            "emotion": turn["emotion"],
            "guess": turn["guess"] or "",
            "correct": "yes" if turn["guess"] == turn["emotion"] else "no",
        }
        if "text" in turn:
            guesser = "the table" if turn["by_vote"] else row["reader"]
            votes = [f"{self.names[voter]}: {vote}" for voter, vote in turn["votes"].items()]
            row |= {"text": turn["text"], "votes": "; ".join(votes)}
            row["guessed_by"] = guesser if turn["guess"] else ""
        return row


class Race(Reckoning):
    def __init__(self, game):
        super().__init__(game)
        self.target, self.boxed = self.options["target"], "answers" not in self.options
        won = [turn["winner"] or {} for turn in self.turns]
        found = [winner.get("team") or winner.get("player") for winner in won]
        sides = [id for id, t in self.teams.items() if t["players"] or id in found] or self.seats
        self.race = {
            side: [*accumulate((side == finder for finder in found), initial=0)]
            for side in (sides if self.target else ())
        }
        self.scores = {side: line[-1] for side, line in self.race.items()}
        self.best = max(self.scores.values(), default=0)
        self.leaders = [side for side, points in self.scores.items() if points == self.best]
        self.points = Counter(winner["player"] for winner in won if winner and self.target)

    def title(self):
        if self.stopped:
            return "The game was ended"
        won = self.target and self.best >= self.target
        return "We have a winner!" if won else "That was the last riddle!"

    def winners(self):
        return [] if self.stopped else self.leaders

    def credit(self):
        if not self.target:
            return "Just for fun"
        names, tie = phrase(self.labels(self.leaders)), len(self.leaders) > 1
        if not self.stopped:
            return f"{names} share the win" if tie else names
        if not self.best:
            return "No points scored"
        if len(self.scores) == 1:
            return f"{names} scored {self.best}"
        return f"{names} {'tie' if tie else 'leads'} with {self.best}"

    def ending(self):
        return [self.title(), self.credit()]

    def meters(self):
        ranked = sorted(self.scores.items(), key=lambda score: -score[1])
        return [f"{self.label(s)}{n}" + f"/{self.target}" * (n < self.target) for s, n in ranked]

    def answers(self):
        """By label, each player's right answers, and the text of their bar."""
        right, wrong = Counter(), Counter()
        for turn in self.turns:
            finder = turn["winner"] and turn["winner"]["player"]
            for tried in turn.get("attempts", ()):
                answerer = tried["typed_by"] or tried["player"]
                if tried["correct"]:
                    finder = answerer
                elif tried["buzzed"] or turn["reader"] == "narrator":
                    wrong[answerer] += 1
            right[finder] += 1
        text = "{0}" if self.boxed else "{0}/{1}"
        return {
            self.label(p): (right[p], text.format(right[p], right[p] + wrong[p]))
            for p in self.seats
        }

    def quotes(self):
        if self.boxed:
            return []
        unsolved = [t["solution"] + " · ".join(t["parts"]) for t in self.turns if not t["winner"]]
        return unsolved or ["None: every riddle was found!"]

    def row(self, number, turn):
        winner = turn["winner"] or {}
        row = {
            "riddle": str(number),
            "turn": str(turn["turn"]),
            "reader": (self.names | {"narrator": "narrator"})[turn["reader"]],
            "winner": self.names.get(winner.get("player"), ""),
            "team": self.names.get(winner.get("team"), ""),
        }
        if not self.boxed:
            attempts = [
                self.names[tried["typed_by"] or tried["player"]]
                + (f": {tried['text']}" if tried["text"] else "")
                for tried in turn["attempts"]
            ]
            row |= dict(zip(("part1", "part2", "part3"), turn["parts"], strict=True))
            row |= {"solution": turn["solution"], "attempts": "; ".join(attempts)}
        return row


def _emotions(turn):
    return turn["emotion"].title(), (turn["guess"] or "nothing").title()
