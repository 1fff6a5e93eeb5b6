"""Text without the differences that come from typing it."""

import unicodedata

import regex

# Latin, Greek and Cyrillic accents, and the optional vowels of Hebrew and Arabic. Other marks,
# such as kana voicing or Devanagari vowels, make another letter, as the breve of "й" does.
_ACCENTS = regex.compile(
    r"(?!(?<=и)\u0306)[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u0640\u064b-\u0652]"
)
_INVISIBLE = regex.compile(r"[\p{Cf}\p{Variation_Selector}]")
_NOT_A_LETTER = regex.compile(r"[^\p{L}\p{M}\p{N}]+")
_APOSTROPHES = regex.compile("[’‘‛`´′ʼʻʹ]")
_PLAIN_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})


def fold(text: str) -> str:
    """Lower case, with no accents or ligatures, and one kind of apostrophe."""
    if text.isascii():
        return text.lower().replace("`", "'")
    text = _APOSTROPHES.sub("'", _INVISIBLE.sub("", text))
    text = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", _ACCENTS.sub("", text)).translate(_PLAIN_LETTERS)


def letters(text: str) -> str:
    """The folded letters and digits alone, with no punctuation or spacing."""
    return _NOT_A_LETTER.sub("", fold(text))
