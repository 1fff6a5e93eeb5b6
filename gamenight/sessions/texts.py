"""What people type: names, titles, hints and answers. It is checked, trimmed and kept as typed."""

import unicodedata
from collections.abc import Container
from functools import lru_cache
from itertools import count

import regex

NAME_LENGTH = 24
TITLE_LENGTH = 60
LINE_LENGTH = 200

# Enough for the longest emoji, and too few for a tower of accents.
_POINTS_A_CHARACTER = 16
# On average: enough for a whole name of the longest emoji.
_BYTES_A_CHARACTER = 35
_CHARACTER = regex.compile(r"\X")
_CONTROL = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]")
_DIRECTION = regex.compile(r"\p{Bidi_Control}")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\u2800]")
_VISIBLE = regex.compile(r"[^\s\p{M}]")


def tidy(text: str, length: int) -> str:
    """Raise ValueError for a text that could not be shown, or would disturb what is around it."""
    text = text.strip()
    for pattern, kind in ((_CONTROL, "control"), (_DIRECTION, "direction-changing")):
        if found := pattern.search(text):
            raise ValueError(f"Remove the {kind} character U+{ord(found[0]):04X}.")
    if not _VISIBLE.search(_INVISIBLE.sub("", text)):
        raise ValueError("Type at least one visible character.")
    characters = _CHARACTER.findall(text[: (length + 1) * _POINTS_A_CHARACTER])
    if any(len(character) > _POINTS_A_CHARACTER for character in characters):
        raise ValueError("Too many marks are piled on one character.")
    if len(characters) > length:
        raise ValueError(f"Use {length} characters at most.")
    if len(text.encode()) > (most := length * _BYTES_A_CHARACTER):
        raise ValueError(f"Use {most:,} bytes at most, in UTF-8.")
    return text


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """What two names share when they look the same, whatever the case or Unicode form."""
    name = unicodedata.normalize("NFKD", _INVISIBLE.sub("", name)).casefold()
    return " ".join(unicodedata.normalize("NFKC", name).split())


def numbered(name: str, taken: Container[str]) -> str:
    """Such as "Ana 2". The `taken` names are folded."""
    return next(free for n in count(2) if folded(free := f"{name} {n}") not in taken)
