"""What the screens say, in each language that `messages/` holds a folder for."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from string import Formatter
from typing import Any

from babel import Locale, UnknownLocaleError

from gamenight_dashboard import effort, html

FOLDER = Path(__file__).parent / "messages"
FALLBACK = "en"


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted({path.parent.name for path in FOLDER.glob("*/*.toml")}))


def best_language(wanted: Iterable[str | None]) -> str:
    """The first of these tags, such as `fr-CA`, that we speak."""
    spoken = ((tag or "").partition("-")[0].lower() for tag in wanted)
    return next((language for language in spoken if language in languages()), FALLBACK)


def written(language: str) -> dict[str, str]:
    """The messages of one language alone, by dotted key."""
    files = sorted((FOLDER / language).glob("*.toml"))
    tables = (tomllib.loads(file.read_text("utf-8-sig")) for file in files)
    return dict(message for table in tables for message in _flatten(table))


@cache
def catalogue(language: str) -> Mapping[str, str]:
    """Every message by dotted key, in English where the language lacks it."""
    return written(FALLBACK) | written(best_language([language]))


@cache
def grammar(language: str) -> Locale:
    """The locale whose plurals this language follows: English, if Babel does not know it."""
    try:
        return Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        return Locale(FALLBACK)


@lru_cache(maxsize=1024)
def _plural_form(language: str, count: int) -> str:
    return grammar(language).plural_form(count)


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


@dataclass(frozen=True)
class Words:
    """Messages with their `{placeholders}` filled.

    A `count` picks the form for its plural category, such as `key.one`, or else `key.other`.
    """

    language: str = FALLBACK

    def __call__(self, key: str, /, **values: object) -> str:
        said = self._template(key, values.get("count")).format(**values)
        effort.spend(len(said))
        return said

    def __contains__(self, key: str) -> bool:
        return key in self._messages

    def get(self, key: str, /, **values: object) -> str:
        """A message that may not exist, and is then empty."""
        return self(key, **values) if key in self else ""

    def rich(self, key: str, /, **values: object) -> list[Any]:
        """A message as Dash children. Each text is isolated, so its direction stays its own."""
        children: list[Any] = []
        for literal, name, _, _ in Formatter().parse(self._template(key, values.get("count"))):
            if literal:
                children.append(literal)
            if name:
                value = values[name]
                effort.spend(len(value) if isinstance(value, str) else 0)
                children.append(html.Bdi(value) if isinstance(value, str) else value)
        return children

    def error(self, code: str | None) -> str:
        """An error code in a player's words. Codes are an open set."""
        return self.get(f"error.{code}") or self("error.unknown")

    @cached_property
    def _spoken(self) -> str:
        return best_language([self.language])

    @cached_property
    def _messages(self) -> Mapping[str, str]:
        return catalogue(self._spoken)

    def _template(self, key: str, count: Any) -> str:
        if key in self._messages:
            return self._messages[key]
        category = _plural_form(self._spoken, count or 0)
        return self._messages.get(f"{key}.{category}") or self._messages[f"{key}.other"]
