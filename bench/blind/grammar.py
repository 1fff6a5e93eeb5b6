"""Do a random beginning, middle and end make a grammatical sentence?"""

from collections.abc import Sequence

from bench.blind.figure import Figure, shown
from bench.blind.sheet import Sheet
from gamenight.languages import word

SENTENCES = 200
TASK = "Is the sentence grammatical, however absurd its meaning: yes or no?"


def write(sheet: Sheet, piles: Sequence[Sequence[str]], seed: int) -> None:
    random = sheet.random(seed)
    sentences = [" ".join(random.choice(pile) for pile in piles) for _ in range(SENTENCES)]
    sheet.write(TASK, ["sentence"], [[sentence] for sentence in sentences], sentences)


def score(sheet: Sheet) -> list[Figure]:
    rows = sheet.answered(list[str])
    misses = [
        f"{number}\t{sentence}\tgot: {shown(answer)}"
        for number, sentence, answer in rows
        if answer.casefold() not in {"yes", word("yes", sheet.language)}
    ]
    return [Figure("grammatical sentences", len(rows), misses, bar_percent=100)]
