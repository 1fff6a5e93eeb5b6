"""Judging a typed answer: the words are tested, not the typing."""

from enum import StrEnum

import regex
from rapidfuzz.distance import Levenshtein

from gamenight.games.aficionado.cards import Riddle
from gamenight.games.spelling import fold

MAX_SLIPS = 2
MIN_WORDS_FOR_A_SOUNDALIKE = 3

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")
_SYMBOL = regex.compile(r"[\p{Sc}\p{So}+=×÷]")
_WORD_OR_SYMBOL = regex.compile(f"{_WORD.pattern}|{_SYMBOL.pattern}")
_APOSTROPHE = regex.compile("'")
_APOSTROPHE_OR_HYPHEN = regex.compile(r"['\p{Pd}]")


class Verdict(StrEnum):
    """What a typed answer is worth. The reader rules on a near one."""

    RIGHT = "right"
    NEAR = "near"
    WRONG = "wrong"


def judge(text: str, riddle: Riddle) -> Verdict:
    """The best verdict that the text earns beside the solution or another accepted answer."""
    typed = fold(text)
    verdicts = {
        _compare(typed.replace("&", ampersand), accepted.replace("&", ampersand))
        for accepted in map(fold, (riddle.solution, *riddle.also_accept))
        for ampersand in (" and ", " et ")
    }
    return next(verdict for verdict in Verdict if verdict in verdicts)


def _compare(typed: str, accepted: str) -> Verdict:
    # A currency sign or an emoji is a word where the solution has one, and decoration elsewhere.
    word = _WORD_OR_SYMBOL if _SYMBOL.search(accepted) else _WORD

    def words(joiner: regex.Pattern[str] | None = None) -> tuple[list[str], list[str]]:
        if joiner is None:
            return word.findall(typed), word.findall(accepted)
        return word.findall(joiner.sub("", typed)), word.findall(joiner.sub("", accepted))

    given, wanted = words()
    if not given:
        return Verdict.RIGHT if typed.split() == accepted.split() else Verdict.WRONG
    if "".join(given) == "".join(wanted):
        return Verdict.RIGHT
    # People count "l'eau" and "well-known" as one word or as two, and type them either way.
    countings = [(given, wanted), words(_APOSTROPHE)]
    if any(_one_word_differs(*counting) for counting in countings):
        return Verdict.NEAR
    countings.append(words(_APOSTROPHE_OR_HYPHEN))
    return Verdict.NEAR if any(_is_a_slip(*counting) for counting in countings) else Verdict.WRONG


def _is_a_slip(given: list[str], wanted: list[str]) -> bool:
    return len(given) == len(wanted) and sum(map(Levenshtein.distance, given, wanted)) <= MAX_SLIPS


def _one_word_differs(given: list[str], wanted: list[str]) -> bool:
    if not len(given) == len(wanted) >= MIN_WORDS_FOR_A_SOUNDALIKE:
        return False
    return sum(one != other for one, other in zip(given, wanted, strict=True)) == 1
