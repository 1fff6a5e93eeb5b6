"""How a game is set up, at a table or for a round: in brief, as fields, and read back from them."""

from typing import Any, Self

from babel import Locale, UnknownLocaleError
from msgspec import Struct, to_builtins

from gamenight_dashboard import html
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework.forms import one_of, tick
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, badge
from gamenight_dashboard.console.option_fields import ChoiceField, TimerField
from gamenight_dashboard.console.parts import own_decks
from gamenight_dashboard.console.parts.games import panel_of
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.words import Words, languages


class Setup(Struct):
    """`options` are of the game's own type."""

    game: str
    language: str
    deck: str | None
    shared_controls: bool
    options: Any

    @classmethod
    def of(cls, table: ShownTable) -> Self:
        view = table.view
        return cls(view.game, view.language, view.deck, view.shared_controls, table.options)

    @property
    def cards(self) -> str:
        """Its key among the `card_choices`."""
        return f"{self.language} {self.deck or ''}"


def badges(console: Console, setup: Setup) -> list[Node]:
    words, values = console.words, to_builtins(setup.options)
    options = (option for option in panel_of(setup.game).options if option.applies(values))
    said = [option.summary(values[option.name], words) for option in options]
    said.append(card_choices(console, setup)[setup.cards])
    said.append(words("console.rules.shared_summary") if setup.shared_controls else None)
    return [badge(text) for text in said if text]


def fields(console: Console, setup: Setup, cards: dict[str, Node]) -> list[Node]:
    """With no `cards` to choose from, that field is left out."""
    words, values = console.words, to_builtins(setup.options)
    values |= _overridden(setup.game, values)
    options = panel_of(setup.game).options
    timers = [option for option in options if isinstance(option, TimerField)]
    label = words("console.rules.cards" if setup.deck else "console.rules.language")
    return [
        *(option.in_form(values, words) for option in options if option not in timers),
        one_of("cards", label, cards, setup.cards) if cards else None,
        tick("shared_controls", words("console.rules.shared"), setup.shared_controls),
        html.H3(words("console.rules.timers")) if timers else None,
        *(timer.in_form(values, words) for timer in timers),
    ]


def edits(console: Console, game: str, shown: Json) -> Json:
    """What differs in the `fields` just sent from the setup that they were `shown` with."""
    words, sent, panel = console.words, console.fields, panel_of(game)
    options = (option for option in panel.options if option.applies(sent))
    typed = {option.name: option.read(sent[option.name], words) for option in options}
    panel.check(typed, words)
    changes = _changed({"shared_controls": bool(sent["shared_controls"])}, shown)
    if "cards" in sent:
        language, _, deck = sent["cards"].partition(" ")
        cards = {"language": language, "deck": deck or None}
        changed = _changed(cards, shown)
        changes |= cards if deck and changed else changed
    unknown = dict.fromkeys(_overridden(game, shown["options"]))
    return changes | {"options": _changed(typed, shown["options"] | unknown)}


def _overridden(game: str, options: Json) -> Json:
    """The default of each choice that a toggle has taken over. A view hides what was chosen."""
    return {
        option.name: option.values[0]
        for option in panel_of(game).options
        if type(option) is ChoiceField and not option.applies(options)
    }


def _changed(wanted: Json, shown: Json) -> Json:
    return {name: value for name, value in wanted.items() if not _same(value, shown[name])}


def _same(typed: object, shown: object) -> bool:
    """Ticks come back from the browser as a list, in any order."""
    if isinstance(typed, tuple) and isinstance(shown, list):
        return set(typed) == set(shown)
    return typed == shown


def card_choices(console: Console, setup: Setup) -> dict[str, Node]:
    """The choice of cards, by language and deck. A game without a deck has only a language."""
    words = console.words
    choices: dict[str, Node] = {}
    for deck in console.desk.built_in_decks:
        language = language_name(deck["language"])
        if not setup.deck:
            choices[f"{deck['language']} "] = language
        elif deck["game"] == setup.game:
            label = words("console.rules.built_in", language=language)
            choices[f"{deck['language']} {deck['id']}"] = label
    for own in console.memory.decks:
        if own.game == setup.game:
            choices[f"{own.language} {own.id}"] = own_decks.title(console, own)
    choices.setdefault(setup.cards, words("console.rules.current_cards"))
    return choices


def language_name(language: str) -> str:
    """In its own words. One that we cannot name goes by its tag."""
    if language in languages():
        return Words(language)("language.name")
    try:
        name = Locale.parse(language, sep="-").display_name or language
    except (UnknownLocaleError, ValueError):
        return language
    return name[0].upper() + name[1:]
