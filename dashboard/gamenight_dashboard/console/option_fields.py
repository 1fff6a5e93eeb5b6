"""The form's field for each kind of option: how it is drawn, read back and summed up."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any

from gamenight.games.views import Options
from gamenight_dashboard import html
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework import forms
from gamenight_dashboard.console.framework.state import Mistake
from gamenight_dashboard.console.framework.widgets import Node
from gamenight_dashboard.option_shapes import Shape, shapes_of
from gamenight_dashboard.words import Words


@dataclass(frozen=True)
class OptionField(ABC):
    """Its messages are under `console.option.<name>`."""

    name: str
    only_when: tuple[str, bool] | None = field(default=None, kw_only=True)

    @property
    def key(self) -> str:
        return f"console.option.{self.name}"

    def applies(self, options: Json) -> bool:
        return not self.only_when or bool(options[self.only_when[0]]) == self.only_when[1]

    def in_form(self, options: Json, words: Words) -> Node:
        """`assets/conditions.js` shows and hides one that depends on a toggle."""
        drawn = self.draw(options[self.name], words)
        if not self.only_when:
            return drawn
        toggle, when = self.only_when
        marks: Json = {"data-toggle": toggle, "data-when": str(when).lower()}
        return html.Div(drawn, hidden=not self.applies(options), **marks)

    @abstractmethod
    def draw(self, value: Any, words: Words) -> Node: ...

    def read(self, typed: Any, words: Words) -> Any:
        return typed

    def summary(self, value: Any, words: Words) -> str | None:
        """A few words for the lobby, where the value is worth a mention."""
        return None


class ToggleField(OptionField):
    def draw(self, value: bool, words: Words) -> Node:
        return forms.tick(self.name, words(f"{self.key}.label"), value)

    def read(self, typed: list[str], words: Words) -> bool:
        return bool(typed)

    def summary(self, value: bool, words: Words) -> str | None:
        return words(f"{self.key}.summary") if value else None


@dataclass(frozen=True)
class ChoiceField(OptionField):
    values: tuple[str, ...]

    def draw(self, value: str, words: Words) -> Node:
        return forms.one_of(self.name, words(f"{self.key}.label"), self.labels(words), value)

    def labels(self, words: Words) -> dict[str, Node]:
        return {value: words(f"{self.key}.choice.{value}") for value in self.values}

    def summary(self, value: Any, words: Words) -> str | None:
        return words.get(f"{self.key}.summary.{value}")


class TicksField(ChoiceField):
    def draw(self, value: Any, words: Words) -> Node:
        return forms.any_of(self.name, words(f"{self.key}.label"), self.labels(words), value)

    def read(self, typed: list[str], words: Words) -> tuple[str, ...]:
        return tuple(value for value in self.values if value in typed)

    def summary(self, value: tuple[str, ...], words: Words) -> str | None:
        return words(f"{self.key}.summary", count=len(value)) if value else None


@dataclass(frozen=True)
class NumberField(OptionField):
    """Where it is `optional`, an empty field means none."""

    least: int
    most: int
    optional: bool

    def draw(self, value: int | None, words: Words) -> Node:
        shown = "" if value is None else str(value)
        empty = words(f"{self.key}.empty") if self.optional else None
        label = words(f"{self.key}.label")
        return forms.text_field(
            self.name, label, shown, inputMode="numeric", placeholder=empty, kind="short"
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


class TimerField(NumberField):
    def summary(self, value: int | None, words: Words) -> str | None:
        return None


def fields_of(options: type[Options]) -> list[OptionField]:
    return [replace(_field(shape), only_when=shape.only_when) for shape in shapes_of(options)]


def _field(shape: Shape) -> OptionField:
    match shape.kind:
        case "toggle":
            return ToggleField(shape.name)
        case "choice":
            return ChoiceField(shape.name, shape.values)
        case "ticks":
            return TicksField(shape.name, shape.values)
        case "number":
            return NumberField(shape.name, shape.least, shape.most, shape.optional)
        case "timer":
            return TimerField(shape.name, shape.least, shape.most, shape.optional)
