"""A session together with its game and cards: what every decision starts from."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gamenight.games.context import Context
from gamenight.games.game import Wait
from gamenight.games.registry import GAMES
from gamenight.games.views import PlayerId, Result, TeamId, Turn
from gamenight.sessions.refusals import Forbidden, NotFound
from gamenight.sessions.session import AnySession, Player
from gamenight.sessions.views import Status

MOST_VERSIONS = 50_000
MOST_TURNS = 1_000
MOST_LOG_MB = 4

_STOPPED = Result("stopped", ())


class Viewer(Struct, frozen=True):
    """Who asks. With neither a seat nor the host's rights, a spectator."""

    player: PlayerId | None = None
    host: bool = False
    # A spectator who has joined the audience.
    audience: bool = False

    @property
    def spectator(self) -> bool:
        return self.player is None and not self.host

    def require_host(self) -> None:
        if not self.host:
            raise Forbidden("Only the host may do this; use the host's token.")


SPECTATOR = Viewer()
HOST = Viewer(host=True)
AUDIENCE = Viewer(audience=True)


class Table:
    """Never changed: `having` gives a new one. All but its session and its cards is derived."""

    # Only once the game has started.
    wait: Wait

    def __init__(self, session: AnySession, cards: object) -> None:
        self.session = session
        self.cards = cards
        self.game = GAMES[session.game]
        seed = f"{session.seed}:{session.version}"
        self.ctx = Context(session.options, cards, session.players, session.teams, seed)
        self.in_teams = self.game.in_teams(session.options)
        self.result: Result | None = None
        self.status, self.turn = Status.LOBBY, 0
        if session.state is not None:
            self.wait = self.game.wait(session.state, session.options)
            self.turn = self.wait.turn
            self.result = _STOPPED if session.stopped else self.game.result(session.state)
            running = Status.PAUSED if session.clock.pause else Status.PLAYING
            self.status = Status.FINISHED if self.result else running
        self.under_way = self.status in (Status.PLAYING, Status.PAUSED)
        # The limit that it has reached, if any.
        self.worn_out = _limit_reached(session, self.turn)

    def having(self, **fields: Any) -> "Table":
        return Table(replace(self.session, **fields), self.cards)

    @property
    def last(self) -> Turn | None:
        return None if self.status is Status.LOBBY else self.game.last(self.session.state)

    @property
    def seat_range(self) -> range:
        return self.game.seat_range(self.session.options)

    @property
    def present(self) -> Iterator[Player]:
        return (player for player in self.session.players if not player.left)

    @property
    def waiting(self) -> list[PlayerId]:
        """Those who joined late, and have yet to be dealt in."""
        state = self.session.state
        return [p for p in self.ctx.present if state is not None and self.game.is_waiting(state, p)]

    @property
    def too_few(self) -> bool:
        if self.in_teams and len({player.team for player in self.present}) < 2:
            return True
        return len(self.ctx.present) < self.seat_range.start

    @property
    def oldest_format(self) -> int:
        """Only what 1.0 would get wrong is kept from it, so other games survive a rollback."""
        if self.session.round is not None or any(player.bot for player in self.session.players):
            return 2
        return self.game.oldest_format(self.session.state, self.ctx)

    def is_run_by(self, viewer: Viewer) -> bool:
        """Whether this player or host may send every control."""
        return viewer.host or self.session.shared_controls

    def player(self, player_id: PlayerId) -> Player:
        for player in self.session.players:
            if player.id == player_id:
                return player
        raise NotFound("Nobody at this table has that id.")

    def team_of(self, player: Player) -> TeamId | None:
        """A seat may name a team in any game, but it shows only in one that is played in teams."""
        return player.team if self.in_teams else None

    def with_player(self, changed: Player) -> "Table":
        players = self.session.players
        return self.having(players=tuple(changed if p.id == changed.id else p for p in players))


def _limit_reached(session: AnySession, turn: int) -> str | None:
    if session.logged >= MOST_LOG_MB * 1024 * 1024:
        return f"{MOST_LOG_MB} MB of log"
    if session.version >= MOST_VERSIONS:
        return f"{MOST_VERSIONS:,} changes"
    return f"{MOST_TURNS:,} turns" if turn > MOST_TURNS else None
