"""The few words that the server itself writes, in each language that has a file here."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files


def translations(language: str) -> Mapping[str, str]:
    """By the English word, which stands where there is none."""
    return _written().get(language.partition("-")[0], {})


def word(english: str, language: str) -> str:
    return translations(language).get(english, english)


@cache
def _written() -> dict[str, dict[str, str]]:
    return {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text("utf-8-sig"))
        for file in files(__name__).iterdir()
        if file.name.endswith(".toml")
    }
