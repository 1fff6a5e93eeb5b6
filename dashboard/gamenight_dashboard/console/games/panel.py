"""What a game gives the console. The defaults suit a game that the console has never met."""

from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework.widgets import Node
from gamenight_dashboard.console.options import Option
from gamenight_dashboard.console.table import Table
from gamenight_dashboard.words import Words


class Panel:
    # Its messages are under `console.game.<speaks>`.
    speaks = "other"
    options: tuple[Option, ...] = ()
    # Fields of a create, for a first game.
    first_choices: tuple[tuple[str, object], ...] = ()
    # A variant is offered on the card of the game that it names.
    beside: str | None = None
    # Whether we deal its cards, so that it takes a deck and its players need phones.
    deals = True

    def say(self, words: Words, what: str) -> str:
        key = f"console.game.{self.speaks}.{what}"
        return words(key if key in words else f"console.game.other.{what}")

    def art(self) -> Node:
        """Decoration for its card on the home screen."""
        return None

    def check(self, options: Json, words: Words) -> None:
        """Raise `Mistake` for options that cannot go together."""

    def has_teams(self, options: Json) -> bool:
        return False

    def has_children(self, options: Json) -> bool:
        return False

    def now(self, table: Table) -> Node:
        """One line on what the table is doing."""
        return table.words("status.playing")

    def role(self, table: Table, player: Json) -> str | None:
        """A word beside a player whom the table is waiting for."""
        return None

    def board(self, table: Table) -> Node:
        """The score."""
        return None

    def last_turn(self, table: Table) -> Node:
        """One line on the turn that was last settled, if there is one."""
        return None

    def can_correct(self, table: Table) -> bool:
        return False

    def correction(self, table: Table) -> Node:
        """The buttons that overrule the last turn."""
        return None

    def score_pad(self, table: Table) -> Node:
        """The buttons for moves that the host may play."""
        return None

    def card(self, card: Json, words: Words) -> Node:
        """One card of an uploaded deck."""
        return None
