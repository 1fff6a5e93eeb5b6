"""A lobby's game: its rules in brief, and the switch to another."""

from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call
from gamenight_dashboard.console.framework.forms import group
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, button, card, chip, row
from gamenight_dashboard.console.parts import bots, setups
from gamenight_dashboard.console.parts.games import PANELS
from gamenight_dashboard.console.parts.rules_form import rules_form
from gamenight_dashboard.console.parts.switching import switch
from gamenight_dashboard.shown_table import ShownTable, game_name


def summary(console: Console, table: ShownTable) -> Node:
    words, people = console.words, sum(not player.bot for player in table.present)
    games = (
        chip(
            game_name(game, words),
            bots.before_switching(table, game, call(switch, session=table.id, game=game)),
            game == table.view.game,
        )
        for game, panel in PANELS.items()
        if game == table.view.game or people <= panel.most_players
    )
    return card(
        words("console.rules.title"),
        row(*setups.badges(console, setups.Setup.of(table))),
        button(words("console.rules.change"), intents.dialog(call(rules_form, session=table.id))),
        group(words("console.rules.game"), *games, name="switch-game"),
    )
