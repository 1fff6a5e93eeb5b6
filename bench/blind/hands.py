"""Can a random hand express its emotion, so that another reader guesses it?"""

import re
from collections.abc import Sequence

from click import ClickException
from msgspec import Struct

from bench.blind.figure import Figure, shown
from bench.blind.sheet import Sheet
from gamenight.games.affinity.views import AffinityOptions
from gamenight.languages import word

HANDS_AN_EMOTION = 25
CARDS_A_PART = 3
FAMILY = "family-"
TASK = (
    "Make the sentence from which a stranger would best guess the emotion, out of {emotions}. "
    "Choose a beginning (1-3), a middle (4-6) and an end (7-9), and give their numbers: 2 4 9."
)
GUESSING_TASK = "Which emotion was the sentence made to express, out of {emotions}?"


class Hand(Struct, frozen=True):
    """Three beginnings, three middles and three ends, in that order."""

    emotion: str
    cards: list[str]

    def chosen(self, choice: str) -> list[str]:
        """The chosen cards, or none unless they are one of each part."""
        places = sorted(int(digit) - 1 for digit in re.findall(r"\d", choice))
        if [place // CARDS_A_PART for place in places] != [0, 1, 2]:
            return []
        return [self.cards[place] for place in places]

    def sentence(self, choice: str) -> str:
        return " ".join(self.chosen(choice))


class Composed(Struct, frozen=True):
    """A sentence, and the number of the hand that made it."""

    hand: int
    sentence: str


def emotions_on(sheet: Sheet) -> list[str]:
    """As the screens name them. A Family game has one fewer."""
    options = AffinityOptions(family=sheet.name.startswith(FAMILY))
    return [word(emotion, sheet.language) for emotion in options.emotions]


def guesses_for(sheet: Sheet) -> Sheet:
    return sheet.sibling(sheet.name.replace("hands", "guesses"))


def deal(sheet: Sheet, piles: Sequence[Sequence[str]], seed: int) -> list[Hand]:
    random = sheet.random(seed)
    hands = [
        Hand(emotion, [card for pile in piles for card in random.sample(pile, CARDS_A_PART)])
        for emotion in emotions_on(sheet) * HANDS_AN_EMOTION
    ]
    random.shuffle(hands)
    return hands


def write(sheet: Sheet, piles: Sequence[Sequence[str]], seed: int) -> None:
    hands, emotions = deal(sheet, piles, seed), emotions_on(sheet)
    rows = [
        [hand.emotion, *(f"{number} {card}" for number, card in enumerate(hand.cards, 1))]
        for hand in hands
    ]
    parts = [part for part in ("beginning", "middle", "end") for _ in range(CARDS_A_PART)]
    sheet.write(TASK.format(emotions=", ".join(emotions)), ["emotion", *parts], rows, hands)


def write_guesses(sheet: Sheet, seed: int) -> int:
    """Write the sheet to guess from, and count the hands that made no sentence."""
    rows = sheet.answered(list[Hand])
    composed = [
        Composed(number, sentence)
        for number, hand, choice in rows
        if (sentence := hand.sentence(choice))
    ]
    guesses = guesses_for(sheet)
    guesses.random(seed).shuffle(composed)
    ask_emotions(guesses, [entry.sentence for entry in composed], composed)
    return len(rows) - len(composed)


def ask_emotions(sheet: Sheet, sentences: Sequence[str], key: Sequence[object]) -> None:
    task = GUESSING_TASK.format(emotions=", ".join(emotions_on(sheet)))
    sheet.write(task, ["sentence"], [[sentence] for sentence in sentences], key)


def miss(number: int, sentence: str, wanted: str, guess: str) -> str:
    return f"{number}\t{sentence or '(not composed)'}\twanted: {wanted}\tgot: {shown(guess)}"


def score(sheet: Sheet) -> list[Figure]:
    guesses = guesses_for(sheet)
    guessed = guesses.answered(list[Composed]) if guesses.key_path.exists() else []
    by_hand = {entry.hand: (entry.sentence, guess) for _, entry, guess in guessed}
    misses: dict[str, list[str]] = {emotion: [] for emotion in emotions_on(sheet)}
    rows = sheet.answered(list[Hand])
    for number, hand, choice in rows:
        sentence = hand.sentence(choice)
        read, guess = by_hand.get(number, (sentence, ""))
        if read != sentence:
            raise ClickException(f"Hand {number} has changed since {guesses.path} was made.")
        if guess.casefold() != hand.emotion:
            misses[hand.emotion].append(miss(number, sentence, hand.emotion, guess))
    every_miss = [line for missed in misses.values() for line in missed]
    return [
        Figure("emotions guessed", len(rows), every_miss, bar_percent=75),
        *(
            Figure(f"emotions guessed, {emotion}", HANDS_AN_EMOTION, missed, bar_percent=60)
            for emotion, missed in misses.items()
        ),
    ]
