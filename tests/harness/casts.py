"""The names and texts that a table is played with, when it is its looks that matter."""

import csv
import io
from dataclasses import dataclass, field
from string import ascii_uppercase

from gamenight_cli.bots.table import NAMES

LONGEST_TEXT = 200
FILLER = "meanwhile my grandmother’s enormous umbrella wandered somewhere beyond Wolverhampton "


def longest(start, length=LONGEST_TEXT):
    return f"{start} {FILLER * 3}"[: length - 1] + "x"


@dataclass(frozen=True)
class Cast:
    names: tuple
    title: str
    teams: tuple
    hints: tuple
    wrong_answer: str
    seconds: int
    announcement: str = "Pizza is here!"
    # By game, the rows of a deck to upload. Otherwise the built-in deck is played.
    decks: dict = field(default_factory=dict)

    def deck(self, api, game, language):
        if game not in self.decks:
            return {}
        file = io.StringIO()
        csv.writer(file).writerows(self.decks[game])
        address = f"{api.addresses[0]}/api/v1/decks?game={game}&language={language}&name=Cast"
        reply = api.http.post(address, content=file.getvalue().encode())
        assert reply.status_code == 201, reply.text
        return {"deck": reply.json()["deck"]["id"]}


def decks_of(write):
    """Both games' decks, with `write(label)` as each text. Bots need a feeling on the cards."""
    parts, columns = ("beginning", "middle", "end"), ("part1", "part2", "part3", "solution")
    cards = [(part, write(f"{part} {n}"), 2) for part in parts for n in range(40)]
    return {
        "affinity": [("part", "text", "fun"), *cards],
        "aficionado": [
            ("side", *columns),
            *(("a", *(write(f"{column} {n}") for column in columns)) for n in range(60)),
        ],
    }


ORDINARY = Cast(
    names=NAMES,
    title="Friday night",
    teams=("Owls", "Foxes", "Otters", "Llamas"),
    hints=("Say it out loud",),
    wrong_answer="Something about a duck",
    seconds=300,
)

LONGEST = Cast(
    names=(
        "W" * 24,
        "Maximiliana Wolkenkratze",
        "山" * 24,
        "Jean-Baptiste de Montmor",
        "🎉" * 24,
        "عبد الرحمن بن محمد الهاش",
        *(f"Bartholomew Woodhouse {n}" for n in range(10, 16)),
    ),
    title=longest("Table", 60),
    teams=tuple(longest(f"Team {n}", 24) for n in range(4)),
    hints=tuple(longest(f"Hint {n}") for n in range(5)),
    wrong_answer=longest("Perhaps")[::-1],
    seconds=3600,
    announcement=longest("Pizza"),
    decks=decks_of(longest),
)


def crowd(cast, count):
    """As many different names, the cast's own first. Each keeps within the longest allowed."""
    initials = ["", *(f" {a}{b}" for b in (".", "a", "e") for a in ascii_uppercase)]
    names = (name[: 24 - len(initial)] + initial for initial in initials for name in cast.names)
    return list(dict.fromkeys(names))[:count]
