"""Each built-in solution, typed as another player would spell it."""

import re

import pytest
from msgspec.structs import replace
from rapidfuzz import fuzz, process

from gamenight.decks.catalog import builtin_decks
from gamenight.games.aficionado.answers import Verdict, judge
from gamenight.games.aficionado.wording import Wording
from gamenight.games.spelling import fold


def pairs(text):
    return dict(pair.strip().split("=") for pair in text.split(","))


ENGLISH_DIGITS = pairs(
    """a hundred and one=101, one hundred and one=101, a thousand=1000, one=1, two=2, three=3,
    five=5, seven=7, ten=10, forty=40, eighty=80, first=1st"""
)
FRENCH_DIGITS = pairs(
    """quatre-vingts=80, un=1, une=1, deux=2, trois=3, quatre=4, cinq=5, sept=7, dix=10,
    quatorze=14, quarante=40, troisième=3e, septième=7ème"""
)
SPELT_OUT = pairs(
    """can't=cannot, couldn't=could not, doesn't=does not, don't=do not, shouldn't=should not,
    wasn't=was not, they're=they are, we're=we are, you're=you are, they've=they have,
    we've=we have, we'll=we will, you'll=you will, who's=who has, somebody's=somebody has,
    someone's=someone has, nobody's=nobody is, wanna=want to, gotta=got to, comin'=coming,
    fallin'=falling, walkin'=walking, 'til=until"""
)
CONTRACTED = {long: short for short, long in SPELT_OUT.items()}
AMERICAN = pairs(
    """armour=armor, colours=colors, neighbours=neighbors, pyjamas=pajamas, spilt=spilled,
    bargepole=barge pole"""
)
ACROSS_THE_ATLANTIC = AMERICAN | {ours: theirs for theirs, ours in AMERICAN.items()}


def riddles(language):
    """Without their other answers, which hold many of these spellings already."""
    cards = builtin_decks()[f"aficionado-{language}"].cards
    return [replace(riddle, also_accept=()) for riddle in cards]


def verdicts(language, spellings):
    """For each solution that these spellings change."""
    word = re.compile(rf"(?<![\w'])({'|'.join(spellings)})(?![\w'])")
    return {
        typed: judge(typed, riddle)
        for riddle in riddles(language)
        if word.search(solution := riddle.solution.lower())
        for typed in [word.sub(lambda found: spellings[found[0]], solution)]
    }


@pytest.mark.parametrize(
    ("language", "spellings", "count"),
    [
        ("en", ENGLISH_DIGITS, 33),
        ("fr", FRENCH_DIGITS, 137),
        ("en", SPELT_OUT, 25),
        ("en", CONTRACTED, 15),
    ],
    ids=["digits", "French digits", "spelt out", "contracted"],
)
def test_a_solution_is_right_with_its_numbers_or_contractions_respelt(language, spellings, count):
    judged = verdicts(language, spellings)
    assert [typed for typed in judged if judged[typed] is not Verdict.RIGHT] == []
    assert len(judged) == count


def test_a_solution_is_never_wrong_in_the_spelling_of_the_other_side_of_the_atlantic():
    judged = verdicts("en", ACROSS_THE_ATLANTIC)
    assert Verdict.WRONG not in judged.values()
    assert len(judged) == 15


@pytest.mark.parametrize("language", ["de", "en", "es", "fr"])
def test_no_solution_is_right_for_another_riddle(language):
    cards = builtin_decks()[f"aficionado-{language}"].cards
    solutions = {riddle.id: Wording(fold(riddle.solution)) for riddle in cards}
    for riddle in cards:
        accepted = [Wording(fold(text)) for text in (riddle.solution, *riddle.also_accept)]
        assert [card for card in solutions if any(map(solutions[card].says, accepted))] == [
            riddle.id
        ]
        # Judging every pair in full takes most of a minute.
        others = [other.solution for other in cards if other is not riddle]
        for likest, *_ in process.extract(riddle.solution, others, scorer=fuzz.ratio, limit=3):
            assert judge(likest, riddle) is not Verdict.RIGHT
