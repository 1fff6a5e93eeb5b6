"""A cell's text: tidied, and checked."""

import re
import unicodedata
from collections.abc import Iterator

from gamenight.games.deck_format import Remark, excerpt, remark, split_list

MAX_TEXT = 200
MAX_TEXTS_A_CELL = 20

# Zero-width spaces, soft hyphens and direction overrides come along with pasted text.
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff\u202a-\u202e\u2066-\u2069]")
# French keeps its no-break space beside some punctuation.
_SPACING = re.compile(r"(?!(?<=«)[\xa0\u202f]\S|[\xa0\u202f][?!:;»])\s+")
_UNREADABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")
# What is left of a letter that was taken for another encoding's, as in “cafÃ©”, “donÕt” or “Ma³y”.
_GARBLED = re.compile(r"[a-z][À-ÖØ-ÞŽ]|Ã[¡-¿][a-z]|â€|[a-zó][³¹¿¾][a-zó]")
_FORMULA_ERROR = re.compile(r"#(N/A|(NAME|NOM)\?|(REF|VALUE|VALEUR|DIV/0|NUM|ERROR)!)")
# How some programs keep a spreadsheet from making a number of a text.
_TEXT_FORMULA = re.compile(r'="([^"]*)"')


def tidy(cell: str) -> str:
    """The text on one line, with single spaces and nothing invisible."""
    text = cell.strip()
    if "  " in text or not text.isprintable():
        text = _SPACING.sub(" ", _INVISIBLE.sub("", text)).strip()
    if formula := _TEXT_FORMULA.fullmatch(text):
        text = formula[1].strip()
    return unicodedata.normalize("NFC", text)


def faults(text: str, holds_list: bool) -> Iterator[Remark]:
    """Why a tidied text cannot go on a card."""
    texts = split_list(text) if holds_list else (text,)
    if len(texts) > MAX_TEXTS_A_CELL:
        said = "This cell holds {found} texts, and the limit is {most}."
        yield remark("too_many_texts", said, found=len(texts), most=MAX_TEXTS_A_CELL)
    if unreadable := _UNREADABLE.search(text):
        said = "This cell holds an unreadable character, {character}. Type it again."
        yield remark("unreadable", said, character=f"U+{ord(unreadable[0]):04X}")
    elif len(longest := max(texts, key=len, default="")) > MAX_TEXT:
        said = "“{text}” has {found} characters, and the limit is {most}."
        yield remark("too_long", said, text=excerpt(longest), found=len(longest), most=MAX_TEXT)
    elif _FORMULA_ERROR.fullmatch(text):
        said = "“{text}” is a formula's error. Format the cell as text and type it again."
        yield remark("formula_error", said, text=text)


def doubts(text: str) -> Iterator[Remark]:
    """Why a text may not be what its author wrote."""
    if _GARBLED.search(text):
        said = "“{text}” has garbled letters. Mend them, and save the file as “CSV UTF-8” or XLSX."
        yield remark("garbled", said, text=excerpt(text))


def wrapped(cell: str) -> Iterator[Remark]:
    """Why the lines of a cell that holds several texts may be one text after all."""
    lines = list(filter(None, map(tidy, cell.splitlines()))) if "\n" in cell else []
    if lines and lines[0][0].isupper() and (rest := [t for t in lines if t[0].islower()]):
        said = "“{text}” is on a line of its own, and so was read as another answer."
        yield remark("wrapped_answer", said, text=excerpt(rest[0]))
