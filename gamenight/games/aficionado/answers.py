"""Judging a typed answer: the words are tested, not the typing."""

from collections.abc import Iterator
from enum import StrEnum
from functools import cache

import regex
from rapidfuzz.distance import Indel, Levenshtein

from gamenight.games.aficionado.cards import Riddle
from gamenight.games.aficionado.wording import WORD, Wording
from gamenight.games.spelling import fold
from gamenight.languages import languages

MAX_SLIPS = 2
LETTERS_A_SLIP = 4
MIN_WORDS_FOR_A_SOUNDALIKE = 3
MIN_LIKENESS = 0.75

_SYMBOL = regex.compile(r"[\p{Sc}\p{So}+=×÷]")
_WORD_OR_SYMBOL = regex.compile(f"{WORD.pattern}|{_SYMBOL.pattern}")
_AMPERSANDS = {f" {fold(language.ampersand)} " for language in languages().values()}
_NUMBER = regex.compile(r"\d+")
_APOSTROPHE = regex.compile("'")
_APOSTROPHE_OR_HYPHEN = regex.compile(r"['\p{Pd}]")


class Verdict(StrEnum):
    """What a typed answer is worth. The reader rules on a near one."""

    RIGHT = "right"
    NEAR = "near"
    WRONG = "wrong"


def judge(text: str, riddle: Riddle) -> Verdict:
    """The best verdict that the text earns beside the solution or another accepted answer."""
    verdicts = {_compare(*pair) for pair in _wordings(text, riddle)}
    return next(verdict for verdict in Verdict if verdict in verdicts)


def judge_kindly(text: str, riddle: Riddle) -> Verdict:
    """With no reader to ask, a slip of up to two letters is right."""
    slipped = any(_few_letters_differ(*pair) for pair in _wordings(text, riddle))
    return Verdict.RIGHT if slipped else judge(text, riddle)


def _wordings(text: str, riddle: Riddle) -> Iterator[tuple[Wording, Wording]]:
    typed = fold(text)
    pairs = {
        (typed.replace("&", ampersand), accepted.replace("&", ampersand))
        for accepted in map(fold, (riddle.solution, *riddle.also_accept))
        for ampersand in _AMPERSANDS
    }
    wording = cache(Wording)
    for given, wanted in pairs:
        # A currency sign or an emoji is a word where the solution has one, else decoration.
        word = _WORD_OR_SYMBOL if _SYMBOL.search(wanted) else WORD
        yield wording(given, word), wording(wanted, word)


def _few_letters_differ(given: Wording, wanted: Wording) -> bool:
    """Another number is no slip, however it is written; nor is much of a short solution."""
    most = min(MAX_SLIPS, len(wanted.letters) // LETTERS_A_SLIP)
    return bool(most) and any(
        _NUMBER.findall(typed) == _NUMBER.findall(accepted)
        and Levenshtein.distance(*("".join(wanted.word.findall(t)) for t in (typed, accepted)))
        <= most
        for typed, accepted in ((given.text, wanted.text), (given.respelt, wanted.respelt))
    )


def _compare(given: Wording, wanted: Wording) -> Verdict:
    if not given.letters:
        return Verdict.RIGHT if given.text.split() == wanted.text.split() else Verdict.WRONG
    if given.says(wanted):
        return Verdict.RIGHT
    spellings = {(given.text, wanted.text), (given.respelt, wanted.respelt)}
    near = any(_is_near(*pair, wanted.word) for pair in spellings)
    return Verdict.NEAR if near else Verdict.WRONG


def _is_near(typed: str, accepted: str, word: regex.Pattern[str]) -> bool:
    def words(joiner: regex.Pattern[str]) -> tuple[list[str], list[str]]:
        return word.findall(joiner.sub("", typed)), word.findall(joiner.sub("", accepted))

    given, wanted = word.findall(typed), word.findall(accepted)
    if Indel.normalized_similarity("".join(given), "".join(wanted)) >= MIN_LIKENESS:
        return True
    # People count "l'eau" and "well-known" as one word or as two, and type them either way.
    countings = [(given, wanted), words(_APOSTROPHE)]
    if any(_one_word_differs(*counting) for counting in countings):
        return True
    countings.append(words(_APOSTROPHE_OR_HYPHEN))
    return any(_is_a_slip(*counting) for counting in countings)


def _is_a_slip(given: list[str], wanted: list[str]) -> bool:
    return len(given) == len(wanted) and sum(map(Levenshtein.distance, given, wanted)) <= MAX_SLIPS


def _one_word_differs(given: list[str], wanted: list[str]) -> bool:
    if not len(given) == len(wanted) >= MIN_WORDS_FOR_A_SOUNDALIKE:
        return False
    return sum(one != other for one, other in zip(given, wanted, strict=True)) == 1
