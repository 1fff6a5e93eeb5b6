"""The one place where a session's views are made. They are built up, never blanked out."""

from msgspec.structs import asdict

from gamenight.games.views import PlayerId, You
from gamenight.sessions import host, lobby, moves
from gamenight.sessions.events import timestamp
from gamenight.sessions.session import Player
from gamenight.sessions.table import Table, Viewer
from gamenight.sessions.views import PlayerState, PlayerView, PublicView, Status, TeamView, View


def view(table: Table, viewer: Viewer, now: int, watching: bool = False) -> View:
    shared = public(table, now, watching)
    return View(**asdict(shared), you=you(table, viewer, shared))


def public(table: Table, now: int, watching: bool = False) -> PublicView:
    """Through a watch id, nothing is shown that would let one join or find the real id."""
    session, clock = table.session, table.session.clock
    return PublicView(
        id=session.link.shown(watching),
        watch_id=session.link.watch_id,
        code=None if watching else session.code,
        name=session.name,
        game=session.game,
        language=session.language,
        deck=session.deck.id if session.deck and not watching else None,
        night=session.night.id if session.night and not watching else None,
        rematch=session.rematch.shown(watching) if session.rematch else None,
        shared_controls=session.shared_controls,
        locked=session.locked,
        max_players=table.seat_range[-1],
        status=table.status,
        phase=table.wait.phase if table.under_way else None,
        version=session.version,
        turn=table.turn,
        wait=clock.wait,
        deadline=None if clock.deadline is None else timestamp(clock.deadline),
        now=timestamp(now),
        pause_reason=clock.pause,
        remaining_seconds=None if clock.remaining is None else clock.remaining / 1000,
        options=session.options,
        players=tuple(_player(table, p, seat) for seat, p in enumerate(session.players, 1)),
        teams=_teams(table),
        board=None if session.state is None else table.game.board(session.state, table.ctx),
        result=table.result,
        controls=host.allowed(table),
        host_moves=moves.allowed(table, None),
        start_refusal=host.start_refusal(table),
        paused_by=clock.paused_by,
        other_games=lobby.other_games(table),
        takes_bots=not table.game.unless_bots(table.cards),
    )


def you(table: Table, viewer: Viewer, shared: PublicView) -> You | None:
    if viewer.spectator:
        return None
    own = shared.host_moves if viewer.player is None else seat_of(shared, viewer.player).actions
    actions = own + host.allowed_to(table, viewer, shared.controls)
    asker = You(viewer.player, viewer.host, actions)
    return table.game.secrets(table.session.state, asker, table.ctx)


def seat_of(shared: PublicView, player: PlayerId) -> PlayerView:
    return next(seat for seat in shared.players if seat.id == player)


def _player(table: Table, player: Player, seat: int) -> PlayerView:
    state = PlayerState.LEFT
    actions: tuple[str, ...] = ()
    if not player.left:
        started = table.status is not Status.LOBBY
        waiting = started and table.game.is_waiting(table.session.state, player.id)
        state = PlayerState.WAITING if waiting else PlayerState.PLAYING
        actions = moves.allowed(table, player.id)
    team = table.team_of(player)
    erased = player.left and player.guest in table.session.erased
    return PlayerView(
        player.id, player.name, seat, team, player.child, state, actions, erased, player.bot
    )


def _teams(table: Table) -> tuple[TeamView, ...]:
    if not table.in_teams:
        return ()
    players = table.session.players
    return tuple(
        TeamView(team.id, team.name, tuple(p.id for p in players if p.team == team.id))
        for team in table.session.teams
    )
