"""A lobby's game: its rules in brief, and the switch to another."""

from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import Call, call
from gamenight_dashboard.console.framework.forms import group
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, badge, button, card, chip, row
from gamenight_dashboard.console.parts.creation import first_choices
from gamenight_dashboard.console.parts.games import PANELS, panel_of
from gamenight_dashboard.console.parts.rules_form import card_choices, cards_in_use, rules_form
from gamenight_dashboard.shown_table import ShownTable, game_name


def summary(console: Console, table: ShownTable) -> Node:
    words = console.words
    options = panel_of(table.view.game).options
    said = [option.summary(getattr(table.options, option.name), words) for option in options]
    said.append(card_choices(console, table)[cards_in_use(table)])
    said.append(words("console.rules.shared_summary") if table.view.shared_controls else None)
    games = (
        chip(game_name(game, words), _switch(console, table, game), game == table.view.game)
        for game in PANELS
    )
    return card(
        words("console.rules.title"),
        row(*(badge(text) for text in said if text)),
        button(words("console.rules.change"), intents.dialog(call(rules_form, session=table.id))),
        group(words("console.rules.game"), *games, name="switch-game"),
    )


def carried_over(console: Console, table: ShownTable, game: str) -> Json:
    """Another game for this table, with the options and the uploaded deck last chosen for it."""
    chosen = console.memory.choices.get(game, {})
    deck = console.memory.deck(chosen.get("deck"))
    cards = {"deck": deck.id} if deck and deck.language == table.view.language else {}
    return {"game": game, "options": chosen.get("options", {}), **cards}


def _switch(console: Console, table: ShownTable, game: str) -> Call:
    body = {} if game == table.view.game else carried_over(console, table, game)
    # A box shares its controls unasked, which a game with secret cards must not inherit.
    if panel_of(game).host_plays != panel_of(table.view.game).host_plays:
        body["shared_controls"] = first_choices(console, game).get("shared_controls", False)
    return call(intents.write, method="PATCH", path=f"/sessions/{table.id}", body=body)
