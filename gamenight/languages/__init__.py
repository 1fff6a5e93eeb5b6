"""The words that the server reads and writes: a file here for each language. See `en.toml`."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files

from msgspec import Struct, convert

ENGLISH = "en"
# Of any language, whether or not it has a file here.
LANGUAGE_TAG = re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,2}")


class Language(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    ampersand: str
    giveaways: tuple[str, ...] = ()
    numbers: dict[str, str] | None = None
    read: dict[str, tuple[str, ...]] = {}
    written: dict[str, str] = {}


@cache
def languages() -> Mapping[str, Language]:
    """By code, with English first."""
    found = {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text("utf-8-sig"))
        for file in files(__name__).iterdir()
        if file.name.endswith(".toml")
    }
    return {code: convert(found[code], Language) for code in (ENGLISH, *sorted(found))}


def translations(language: str) -> Mapping[str, str]:
    """By the English word, which stands where there is none."""
    return languages().get(language.partition("-")[0], languages()[ENGLISH]).written


def word(english: str, language: str) -> str:
    return translations(language).get(english, english)


def spellings(names: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """What else a deck file may have for each name. A file does not say its language."""
    return {
        name: tuple(other for each in languages().values() for other in each.read.get(name, ()))
        for name in names
    }
