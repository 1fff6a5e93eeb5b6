"""The kinds of option that a game can have: how each is shown, read back and summed up."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from gamenight_dashboard.console.framework import widgets
from gamenight_dashboard.console.framework.refusals import Mistake
from gamenight_dashboard.console.framework.widgets import Node
from gamenight_dashboard.words import Words


@dataclass(frozen=True)
class Option(ABC):
    """Its messages are under `console.option.<name>`."""

    name: str

    @property
    def key(self) -> str:
        return f"console.option.{self.name}"

    @abstractmethod
    def field(self, value: Any, words: Words) -> Node: ...

    def read(self, typed: Any, words: Words) -> Any:
        return typed

    def summary(self, value: Any, words: Words) -> str | None:
        """A few words for the lobby, where the value is worth a mention."""
        return None


class Toggle(Option):
    def field(self, value: bool, words: Words) -> Node:
        return widgets.tick(self.name, words(f"{self.key}.label"), value)

    def read(self, typed: list[str], words: Words) -> bool:
        return bool(typed)

    def summary(self, value: bool, words: Words) -> str | None:
        return words(f"{self.key}.summary") if value else None


@dataclass(frozen=True)
class Choice(Option):
    values: tuple[str, ...]

    def field(self, value: str, words: Words) -> Node:
        return widgets.one_of(self.name, words(f"{self.key}.label"), self.labels(words), value)

    def labels(self, words: Words) -> dict[str, Node]:
        return {value: words(f"{self.key}.choice.{value}") for value in self.values}

    def summary(self, value: Any, words: Words) -> str | None:
        key = f"{self.key}.summary.{value}"
        return words(key) if key in words else None


class Ticks(Choice):
    def field(self, value: Any, words: Words) -> Node:
        return widgets.any_of(self.name, words(f"{self.key}.label"), self.labels(words), value)

    def read(self, typed: list[str], words: Words) -> list[str]:
        return [value for value in self.values if value in typed]

    def summary(self, value: list[str], words: Words) -> str | None:
        return words(f"{self.key}.summary", count=len(value)) if value else None


@dataclass(frozen=True)
class Number(Option):
    """Where it is `optional`, an empty field means none."""

    least: int
    most: int
    optional: bool = False

    def field(self, value: int | None, words: Words) -> Node:
        shown = "" if value is None else str(value)
        empty = words(f"{self.key}.empty") if self.optional else None
        label = words(f"{self.key}.label")
        return widgets.text_field(
            self.name, label, shown, inputMode="numeric", placeholder=empty, className="number"
        )

    def read(self, typed: str | None, words: Words) -> int | None:
        text = (typed or "").strip()
        if self.optional and not text:
            return None
        if text.isdecimal() and len(text) < 10 and self.least <= int(text) <= self.most:
            return int(text)
        label = words(f"{self.key}.label")
        raise Mistake(words("console.rules.number", label=label, least=self.least, most=self.most))

    def summary(self, value: int | None, words: Words) -> str | None:
        if value is None:
            return words(f"{self.key}.none")
        return words(f"{self.key}.summary", count=value)


@dataclass(frozen=True)
class Timer(Number):
    least: int = 1
    most: int = 3600
    optional: bool = True

    def summary(self, value: int | None, words: Words) -> str | None:
        return None


REVEAL = Timer("reveal_seconds", least=0, most=60)
