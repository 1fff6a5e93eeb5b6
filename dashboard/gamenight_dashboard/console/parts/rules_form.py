"""The dialog that changes a lobby's options and cards."""

from dash import html
from msgspec import to_builtins

from gamenight_dashboard.bridge import Json, Reply
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.dialogs import sheet
from gamenight_dashboard.console.framework.forms import one_of, submit, tick
from gamenight_dashboard.console.framework.state import Console, Mistake
from gamenight_dashboard.console.framework.widgets import Node, button, row
from gamenight_dashboard.console.option_fields import TimerField
from gamenight_dashboard.console.parts import own_decks
from gamenight_dashboard.console.parts.games import panel_of
from gamenight_dashboard.fingerprints import digest
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.words import Words, languages


@handler
def rules_form(console: Console, session: str) -> Node:
    words, table = console.words, console.tables[session]
    fields: dict[bool, list[Node]] = {False: [], True: []}
    for option in panel_of(table.view.game).options:
        value = getattr(table.options, option.name)
        fields[isinstance(option, TimerField)].append(option.draw(value, words))
    saving = call(save_rules, session=session, game=table.view.game, shown=_settings(table))
    cards = words("console.rules.cards" if table.view.deck else "console.rules.language")
    return sheet(
        console,
        words("console.rules.title"),
        *fields[False],
        one_of("cards", cards, card_choices(console, table), cards_in_use(table)),
        tick("shared_controls", words("console.rules.shared"), table.view.shared_controls),
        html.H3(words("console.rules.timers")) if fields[True] else None,
        *fields[True],
        row(button(words("console.rules.reset"), call(reset, session=session), "quiet")),
        row(submit(words("console.save"), saving), kind="pinned"),
    )


@handler
def save_rules(console: Console, session: str, game: str, shown: Json) -> None:
    """Send only what was edited: an option may follow another, or a player have changed it."""
    words, fields, table = console.words, console.fields, console.tables[session]
    if game != table.view.game:
        console.desk.dialog = None
        raise Mistake(words("console.rules.other_game"))
    panel = panel_of(game)
    typed = {option.name: option.read(fields[option.name], words) for option in panel.options}
    panel.check(typed, words)
    language, _, deck = fields["cards"].partition(" ")
    wanted = {
        "language": language,
        "deck": deck or None,
        "shared_controls": bool(fields["shared_controls"]),
    }
    changes = _changed(wanted, shown)
    if deck and changes.keys() & {"language", "deck"}:
        changes |= {"language": language, "deck": deck}
    changes["options"] = _changed(typed, shown["options"])
    request = console.ask("PATCH", f"/sessions/{session}", changes)
    console.send(
        request, then=call(saved, game=game, changes=changes, sheet=digest(console.desk.dialog))
    )


@handler
def reset(console: Console, session: str) -> None:
    console.memory.choices.get(console.tables[session].view.game, {}).pop("options", None)
    intents.write(console, "PATCH", f"/sessions/{session}", {"reset_options": True})


@handler
def saved(console: Console, reply: Reply, game: str, changes: Json, sheet: str) -> None:
    before = console.memory.choices.get(game, {})
    options = before.get("options", {}) | changes["options"]
    console.memory.choices[game] = before | changes | {"options": options}
    intents.done(console, reply, sheet)


def _settings(table: ShownTable) -> Json:
    names = ("language", "deck", "shared_controls", "options")
    return {name: to_builtins(getattr(table.view, name)) for name in names}


def _changed(wanted: Json, shown: Json) -> Json:
    return {name: value for name, value in wanted.items() if not _same(value, shown[name])}


def _same(typed: object, shown: object) -> bool:
    """Ticks come back from the browser as a list, in any order."""
    if isinstance(typed, tuple) and isinstance(shown, list):
        return set(typed) == set(shown)
    return typed == shown


def cards_in_use(table: ShownTable) -> str:
    return f"{table.view.language} {table.view.deck or ''}"


def card_choices(console: Console, table: ShownTable) -> dict[str, Node]:
    """The choice of cards, by language and deck. A game without a deck has only a language."""
    words, game = console.words, table.view.game
    choices: dict[str, Node] = {}
    for deck in console.desk.built_in_decks:
        language = language_name(deck["language"])
        if not table.view.deck:
            choices[f"{deck['language']} "] = language
        elif deck["game"] == game:
            label = words("console.rules.built_in", language=language)
            choices[f"{deck['language']} {deck['id']}"] = label
    for own in console.memory.decks:
        if own.game == game:
            choices[f"{own.language} {own.id}"] = own_decks.title(console, own)
    choices.setdefault(cards_in_use(table), words("console.rules.current_cards"))
    return choices


def language_name(language: str) -> str:
    return Words(language)("language.name") if language in languages() else language
