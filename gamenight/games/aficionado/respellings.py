"""The other ways to write a number or a contraction."""

from collections.abc import Iterator

import regex
from msgspec import Struct
from text_to_num import alpha2digit, find_numbers

from gamenight.games.spelling import letters
from gamenight.languages import languages

# What each short form may stand for. Only the sense tells a possessive from "is", so we do not.
_CONTRACTIONS = {
    r"\bwon'?t": ("will not",),
    r"\bcan'?t": ("can not",),
    r"\bshan'?t": ("shall not",),
    r"\bain'?t": ("is not", "am not", "are not", "has not", "have not"),
    r"n't|(?<=\b(?:do|does|did|is|are|was|were|has|have|had|[cw]ould|should|must))nt": (" not",),
    r"(?<=\blet)'s": (" us",),
    r"(?<=\w)'s|(?<=\b(?:that|what|there|s?he))s": (" is", " has", " does"),
    r"(?<=\w)'d": (" would", " had", " did"),
    r"(?<=\w)'ll|(?<=\b(?:you|they))ll": (" will", " shall"),
    r"(?<=\w)'re|(?<=\b(?:you|they))re": (" are",),
    r"(?<=\w)'ve|(?<=\b(?:i|you|we|they))ve": (" have",),
    r"(?<=\bi)'?m": (" am",),
    r"'em": ("them",),
    r"'till?": ("until", "till"),
    r"'tis": ("it is",),
    r"'twas": ("it was",),
    r"\bgonna": ("going to",),
    r"\bgotta": ("got to",),
    r"\bwanna": ("want to",),
    r"(?<=\w\w)in'": ("ing",),
}
_CONTRACTION = regex.compile("(?:{})(?!\\w)".format("|".join(f"({c})" for c in _CONTRACTIONS)))
_MEANINGS = tuple(_CONTRACTIONS.values())

# The languages whose numbers are read, with the accents that text2num needs and folding drops.
_ACCENTS = {code: each.numbers for code, each in languages().items() if each.numbers is not None}
_JOINER = regex.compile(r"['\p{Pd}]")
_TOKEN = regex.compile(r"\w+|\S")
_SCALE = regex.compile(r"hundred|thousand|mille|[mb]illions?|milliards?")
_FRENCH_ORDINAL = regex.compile(r"\b(\d+)(?:(i?eme|e)|(i?ere|re))(s?)\b")
_SECOND = regex.compile(r"\bseconde?\b")


class Respelling(Struct, frozen=True):
    """A stretch of a text, and what may be written in its place, the likeliest first."""

    start: int
    end: int
    forms: tuple[str, ...]


class _Token(Struct, frozen=True):
    """A word, as text2num takes it."""

    word: str

    def text(self) -> str:
        return self.word

    def nt_separated(self, previous: "_Token") -> bool:
        return False

    def not_a_number_part(self) -> bool:
        return False


def respellings(text: str) -> Iterator[Respelling]:
    """A folded text's contractions spelt out, and its numbers in digits. They may overlap."""
    for match in _CONTRACTION.finditer(text):
        assert match.lastindex
        yield Respelling(*match.span(), _MEANINGS[match.lastindex - 1])
    for language in _ACCENTS:
        yield from _numbers(text, language)
    for match in _FRENCH_ORDINAL.finditer(text):
        yield Respelling(*match.span(), _abbreviations(match[0]))
    for match in _SECOND.finditer(text):
        yield Respelling(*match.span(), ("2nd", "2nde", "2de", *_abbreviations("2e")))


def _numbers(text: str, language: str) -> Iterator[Respelling]:
    accented = _JOINER.sub(" ", text) + " "
    for bare, with_accent in _ACCENTS[language].items():
        accented = accented.replace(bare, with_accent)
    if alpha2digit(accented, language, 0) == accented:
        return
    words = list(_TOKEN.finditer(accented))
    tokens = [_Token(word[0]) for word in words]
    for number in find_numbers(tokens, language, 0):
        first, last = words[number.start], words[number.end - 1]
        forms = _abbreviations(letters(number.text))
        yield Respelling(first.start(), last.end(), forms)
        if number.start and words[number.start - 1][0] == "a" and _SCALE.fullmatch(first[0]):
            yield Respelling(words[number.start - 1].start(), last.end(), forms)
        if first is not last and _SCALE.fullmatch(last[0]):
            # As in "7 million".
            end = words[number.end - 2].end()
            count = alpha2digit(accented[first.start() : end], language, 0)
            yield Respelling(first.start(), end, (letters(count),))


def _abbreviations(number: str) -> tuple[str, ...]:
    """French has several for an ordinal."""
    if not (ordinal := _FRENCH_ORDINAL.fullmatch(number)):
        return (number,)
    suffixes = ("e", "eme", "ieme") if ordinal[2] else ("re", "ere", "iere")
    return tuple(ordinal[1] + suffix + ordinal[4] for suffix in suffixes)
