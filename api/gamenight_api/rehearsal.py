"""A seeded game, played in memory, from which the OpenAPI document takes its examples."""

from typing import Any

from gamenight.games.game import AnyGame, Correction, Move
from gamenight.games.views import PlayerId, Turn
from gamenight.service.snapshots import Snapshot
from gamenight.sessions import host, lobby, moves, progress, seats, visibility
from gamenight.sessions.controls import Control, Start
from gamenight.sessions.history import History
from gamenight.sessions.lobby import Material, Setup
from gamenight.sessions.progress import Decision
from gamenight.sessions.session import DeckChoice, Link
from gamenight.sessions.table import Table, Viewer

LINK = Link("s_Zk3vTq8LmW1xPb7Rc0Ya", "w_Mn2bYh6GsD0uKe9Ft5Vo", token="")
CODE = "KLQMT"
DECK_ID = "d_Xr7mCa1PzN4fJy8Wq2Es"
NOW = 1_798_834_442_113
_NAMES = ("Ana", "Bo", "Cléo", "Dev", "Emre", "Fay", "Gus", "Hana")


class Rehearsal:
    """Started, with the default options and the fewest `players` that they allow: p1, p2…"""

    def __init__(self, game: AnyGame, cards: list[Any]) -> None:
        deck = DeckChoice(DECK_ID, cards="", builtin=False) if cards else None
        material = Material(game.id, "en", deck, game.arrange(cards))
        lobby_table = lobby.create(Setup(name="Kitchen"), material, LINK, CODE, "example")
        # The session at each version, from the first.
        self.snapshots = [Snapshot(lobby_table, "", NOW)]
        self.events: list[dict[str, Any]] = []
        self._turns: dict[int, Turn] = {}
        for name in _NAMES[: self.table.seat_range.start]:
            self._carry_out(seats.join(self.table, seats.Join(name), name))
        self.players = self.table.ctx.present
        self.send(None, Start())

    @property
    def table(self) -> Table:
        return self.snapshots[-1].table

    @property
    def history(self) -> History:
        return History(self.table, [*self._turns.values()])

    def you(self, player: PlayerId) -> Any:
        return visibility.view(self.table, Viewer(player), NOW).you

    def send(self, player: PlayerId | None, action: Move | Control | Correction) -> None:
        """From a player, or with None from the host."""
        viewer = Viewer(player, host=player is None)
        if isinstance(action, Move):
            self._carry_out(moves.play(self.table, viewer, action))
        else:
            self._carry_out(host.control(self.table, viewer, action, NOW))

    def _carry_out(self, decision: Decision) -> None:
        change = progress.carry_out(self.table, decision, NOW)
        self.snapshots.append(Snapshot(change.table, "", NOW))
        self.events += change.events
        self._turns |= {turn.turn: turn for turn in change.turns}
