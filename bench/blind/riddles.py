"""Can each riddle be solved from its three cues alone?"""

from collections.abc import Sequence

from bench.blind.figure import Figure, shown
from bench.blind.sheet import Sheet
from gamenight.games.aficionado.answers import Verdict, judge
from gamenight.games.aficionado.cards import Riddle

TASK = (
    "Each cue opens a well-known saying or title. Write the three endings, end to end and "
    "unchanged, as one sentence. You have one try."
)


def write(sheet: Sheet, riddles: Sequence[Riddle], seed: int) -> None:
    order = sheet.random(seed).sample(riddles, len(riddles))
    sheet.write(TASK, ["part1", "part2", "part3"], [riddle.parts for riddle in order], order)


def score(sheet: Sheet) -> list[Figure]:
    rows = sheet.answered(list[Riddle])
    misses = [
        f"{number}\t{' / '.join(riddle.parts)}\twanted: {riddle.solution}\tgot: {shown(answer)}"
        for number, riddle, answer in rows
        if judge(answer, riddle) is not Verdict.RIGHT
    ]
    return [Figure("riddles solved exactly", len(rows), misses, bar_percent=95)]
