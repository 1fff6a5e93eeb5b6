"""What a game gives the console. The defaults suit a game that the console has never met."""

from collections.abc import Iterable
from typing import Any

from gamenight.games.registry import GAMES, MOST_PLAYERS
from gamenight.games.views import Result
from gamenight.sessions.views import PlayerView
from gamenight_dashboard import html
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework.widgets import Node
from gamenight_dashboard.console.option_fields import fields_of
from gamenight_dashboard.html import Element
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.words import Words


class ConsolePanel:
    # The game that this is a variant of: it is offered on that game's card, and shares its words.
    beside: str | None = None
    # The options that come first in the form. The others follow in the API's order.
    leading: tuple[str, ...] = ()

    def __init__(self, game: str) -> None:
        rules = GAMES.get(game)
        self.game = game
        self.takes_deck = bool(rules and rules.deck_format)
        # If so, its players need no phones.
        self.host_plays = bool(rules and rules.host_plays)
        self.most_players = MOST_PLAYERS.get(game, 0)
        self.overrule = rules.shapes.correction.name() if rules else ""
        fields = fields_of(rules.shapes.options) if rules else []
        labelled = {field.name: field for field in fields if f"{field.key}.label" in Words()}
        first = [labelled.pop(name) for name in self.leading if name in labelled]
        self.options = [*first, *labelled.values()]

    def say(self, words: Words, what: str) -> str:
        """The game's own message, or else the one for any game, or else nothing."""
        own = words.get(f"console.game.{self.beside or self.game}.{what}")
        return own or words.get(f"console.game.other.{what}")

    def advice(self, table: ShownTable, what: str) -> str:
        """As `say`, for a message that may depend on how this table plays."""
        return self.say(table.words, what)

    def art(self) -> Node:
        """Decoration for its card on the home screen."""
        return None

    def check(self, options: Json, words: Words) -> None:
        """Raise `Mistake` for options that cannot go together."""

    def has_children(self, table: ShownTable) -> bool:
        return False

    def has_first_player(self, table: ShownTable) -> bool:
        return True

    def fewer_players(self, table: ShownTable) -> Node:
        """For a lobby that is short of players: a button to a way of playing that needs fewer."""
        return None

    def awaited(self, table: ShownTable) -> list[str]:
        """The players whose move the game is waiting for."""
        return [player.id for player in table.present if player.actions]

    def unshown(self, table: ShownTable) -> list[str]:
        """Dotted paths in the view, to what often changes and makes no difference to this panel."""
        return []

    def now(self, table: ShownTable) -> Node:
        """One line on what the table is doing."""
        return table.words("status.playing")

    def ending(self, table: ShownTable, result: Result) -> list[Node]:
        """What follows the outcome: the winners, unless they are the whole table."""
        everyone = set(result.winners) == {player.id for player in table.present}
        return [] if everyone else honours(table, result.winners)

    def role(self, table: ShownTable, player: PlayerView) -> str | None:
        """A word beside a player, on their part in this turn."""
        return None

    def board(self, table: ShownTable) -> Node:
        """The score."""
        return None

    def last_turn(self, table: ShownTable) -> Node:
        """One line on the turn that was last settled, if there is one."""
        return None

    def correction(self, table: ShownTable) -> Node:
        """The buttons that overrule the last turn."""
        return None

    def score_pad(self, table: ShownTable) -> Node:
        """The buttons for moves that the host may play."""
        return None

    def deck_choices(self, words: Words) -> dict[str, dict[str, str]]:
        """For the deck editor: the label of each value, in the columns that have only a few."""
        return {}


def honours(table: ShownTable, winners: Iterable[str]) -> list[Node]:
    return winner_marks(map(table.label, winners))


def winner_marks(labels: Iterable[str]) -> list[Node]:
    marks = (html.Bdi(label, className="winner") for label in labels)
    return [part for mark in marks for part in (" ", mark)]


def score_line(name: Node, points: int, goal: int, figure: str = "", **attributes: Any) -> Element:
    """One line of a `board`."""
    meter = html.Span(className="meter", style={"--filled": points, "--goal": goal})
    return html.Div([name, meter, html.B(figure or f"{points} / {goal}")], **attributes)
