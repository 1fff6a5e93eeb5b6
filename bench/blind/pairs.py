"""Is a riddle of the deck funnier than one crossed from the same cues by program?"""

from collections.abc import Sequence
from pathlib import Path

from click import ClickException
from msgspec import Struct

from bench.blind.figure import Figure, shown
from bench.blind.sheet import Sheet, read_rows
from gamenight.games.aficionado.cards import Riddle

PAIRS = 60
TASK = "Each row has two riddles with their solutions. Which solution is funnier: A or B? No ties."


class Entrant(Struct, frozen=True):
    """A riddle as the reader sees it."""

    cues: str
    solution: str


class Pair(Struct, frozen=True):
    """Two riddles, and the side on which the deck's stands."""

    ours: Entrant
    crossed: Entrant
    side: str

    def row(self) -> list[str]:
        a, b = (self.ours, self.crossed) if self.side == "A" else (self.crossed, self.ours)
        return [a.cues, a.solution, b.cues, b.solution]


def read_crossed(path: Path) -> list[Entrant]:
    crossed = []
    for line, cells in read_rows(path, header="part1"):
        if len(cells) != 4 or not all(cells):
            raise ClickException(f"{path}, line {line}: expected part1, part2, part3, solution.")
        crossed.append(_entrant(cells[:3], cells[3]))
    return list(dict.fromkeys(crossed))


def write(sheet: Sheet, riddles: Sequence[Riddle], crossed: Sequence[Entrant], seed: int) -> None:
    if min(len(riddles), len(crossed)) < PAIRS:
        raise ClickException(
            f"{PAIRS} pairs need {PAIRS} different riddles of each kind; {sheet.language} has "
            f"{len(riddles)} in the deck and {len(crossed)} crossed."
        )
    random = sheet.random(seed)
    ours = [_entrant(riddle.parts, riddle.solution) for riddle in random.sample(riddles, PAIRS)]
    # Half on each side, so that a reader's taste for one side scores 50%.
    sides = random.sample("AB" * (PAIRS // 2), PAIRS)
    pairs = list(map(Pair, ours, random.sample(crossed, PAIRS), sides))
    header = ["cues A", "solution A", "cues B", "solution B"]
    sheet.write(TASK, header, [pair.row() for pair in pairs], pairs)


def score(sheet: Sheet) -> list[Figure]:
    rows = sheet.answered(list[Pair])
    misses = [
        f"{number}\tours ({pair.side}): {pair.ours.solution}\tcrossed: {pair.crossed.solution}"
        f"\tgot: {shown(answer)}"
        for number, pair, answer in rows
        if answer.upper() != pair.side
    ]
    return [Figure("pairs in which ours is funnier", len(rows), misses, bar_percent=75)]


def _entrant(parts: Sequence[str], solution: str) -> Entrant:
    """Set both kinds alike, so that punctuation does not tell which is the deck's."""
    cues = " / ".join(part.rstrip(".… ") + "…" for part in parts)
    sentence = solution[0].upper() + solution[1:].rstrip(". ")
    return Entrant(cues.replace("'", "’"), sentence.replace("'", "’"))
