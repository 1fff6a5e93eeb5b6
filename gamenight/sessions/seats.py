"""Joining, leaving and changing seats."""

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from gamenight.games.refusals import Invalid, WrongPhase
from gamenight.games.views import PlayerId
from gamenight.sessions import teams
from gamenight.sessions.events import Happening, SessionDetails
from gamenight.sessions.moves import unless_room
from gamenight.sessions.progress import Decision
from gamenight.sessions.refusals import Forbidden, Locked, NameTaken, NotFound, Removed, TableFull
from gamenight.sessions.session import MOST_REMEMBERED, Player
from gamenight.sessions.table import Table, Viewer
from gamenight.sessions.texts import folded, numbered
from gamenight.sessions.views import Status

# A game keeps the seats of those who left it. A lobby does not.
MOST_SEATS = 100
MOST_TEAMS = 100
BOT_NAMES = ("Bolt", "Gizmo", "Pixel", "Servo", "Turbo", "Nano", "Zinc", "Quartz")


class Join(Struct, frozen=True):
    name: str
    team_name: str | None = None
    child: bool = False
    guest: str | None = None


class NewBot(Struct, frozen=True):
    pace_seconds: float = 2.0


class SeatChange(Struct, frozen=True):
    name: str | UnsetType = UNSET
    team_name: str | UnsetType | None = UNSET
    child: bool | UnsetType = UNSET
    seat: int | UnsetType = UNSET


def join(table: Table, join: Join, token: str) -> Decision:
    """`token` and `join.guest` are hashes."""
    return sit(table, join, token, _seat_left_by(table, join.guest))


def sit(table: Table, join: Join, token: str | None, seat: Player | None) -> Decision:
    """A leaver gets their `seat` back, and a newcomer the last."""
    session = table.session
    if join.guest in session.erased:
        raise Removed("The host has removed this guest from the table.")
    _require_open(table)
    if session.locked:
        raise Locked("This table is locked; ask the host to unlock it.")
    if seat:
        player = replace(seat, name=join.name, token=token, left=False)
        _require_place(table, player)
        return _sit_down(table.with_player(player), player)
    newcomer = Player("", join.name, child=join.child, token=token, guest=join.guest)
    return _add(table, newcomer, join.team_name)


def add_bot(table: Table, viewer: Viewer, bot: NewBot) -> Decision:
    """Whoever asks could unlock the table, so its lock does not stand in the way."""
    if not table.is_run_by(viewer):
        raise Forbidden("Only the host may add a bot, unless the session has shared_controls.")
    if refusal := table.game.unless_bots(table.cards):
        raise refusal
    _require_open(table)
    taken = {folded(player.name) for player in table.session.players}
    name = next((name for name in BOT_NAMES if folded(name) not in taken), numbered("Bot", taken))
    return _add(table, Player("", name, pace=bot.pace_seconds), None)


def give_token(table: Table, player_id: PlayerId, token: str) -> Decision:
    """Move a seat to a new phone, or readmit someone who left, also after erasing them."""
    player = table.player(player_id)
    if player.bot:
        raise Forbidden("A bot's seat takes no token; add another bot, or join in its place.")
    seated = table.with_player(replace(player, token=token, left=False))
    if not player.left:
        _require_room(table)
        return Decision(seated, Happening("update", player.id))
    _require_open(table)
    _require_place(table, player)
    erased = tuple(guest for guest in table.session.erased if guest != player.guest)
    return _sit_down(seated.having(erased=erased), player)


def leave(table: Table, viewer: Viewer, player_id: PlayerId) -> Decision:
    player = _own_seat(table, viewer, player_id)
    happening = Happening("leave", player.id)
    if table.status is Status.LOBBY:
        others = tuple(other for other in table.session.players if other is not player)
        departed = table.session.departed | ({player.id: player.guest} if player.guest else {})
        latest = dict([*departed.items()][-MOST_REMEMBERED:])
        return Decision(teams.prune(table.having(players=others, departed=latest)), happening)
    table = table.with_player(replace(player, left=True, token=None))
    if table.status is Status.FINISHED:
        # The board stays as it ended. The game is told if an overruling reopens it.
        return Decision(table, happening)
    return Decision(table, happening, table.game.leave(table.session.state, player.id, table.ctx))


def update(table: Table, viewer: Viewer, player_id: PlayerId, change: SeatChange) -> Decision:
    player = _own_seat(table, viewer, player_id)
    if change.seat is not UNSET:
        viewer.require_host()
    _require_room(table)
    if table.status is not Status.LOBBY and (change.seat, change.child) != (UNSET, UNSET):
        raise WrongPhase("Seats and children are set in the lobby.")
    if change.name is not UNSET:
        player = replace(player, name=change.name)
        _require_free_name(table, player)
    if change.child is not UNSET:
        player = replace(player, child=change.child)
    table = table.with_player(player)
    if change.team_name is not UNSET:
        table = _change_team(table, player.id, change.team_name)
    if change.seat is not UNSET:
        table = _reseat(table, table.player(player.id), change.seat)
    renamed = None if change.name is UNSET else SessionDetails(name=change.name)
    return Decision(table, Happening("update", player.id, (renamed,)))


def _seat_left_by(table: Table, guest: str | None) -> Player | None:
    seats = [player for player in table.session.players if guest and player.guest == guest]
    return seats[-1] if seats and all(seat.left for seat in seats) else None


def _add(table: Table, newcomer: Player, team_name: str | None) -> Decision:
    session = table.session
    if len(session.players) >= MOST_SEATS:
        raise TableFull(f"A game takes {MOST_SEATS} seats, with its leavers'; join its rematch.")
    number = session.player_ids + 1
    player = replace(newcomer, id=f"p{number}")
    _require_place(table, player)
    table = table.having(players=(*session.players, player), player_ids=number)
    return _sit_down(teams.assign(table, player.id, team_name), player)


def _sit_down(table: Table, player: Player) -> Decision:
    details = SessionDetails(name=player.name, bot=player.bot or None)
    happening = Happening("join", player.id, (details,))
    if table.status is Status.LOBBY:
        return Decision(table, happening)
    table.game.check_deck(table.ctx)
    return Decision(table, happening, table.game.join(table.session.state, player.id, table.ctx))


def _change_team(table: Table, player: PlayerId, name: str | None) -> Table:
    if table.status not in (Status.LOBBY, Status.PAUSED):
        raise WrongPhase("Teams change in the lobby, or while the game is paused.")
    table = teams.assign(table, player, name)
    if len(table.session.teams) > MOST_TEAMS:
        raise TableFull(f"A game takes {MOST_TEAMS} teams; name one that it has had.")
    return table


def _reseat(table: Table, player: Player, seat: int) -> Table:
    others = [other for other in table.session.players if other is not player]
    if seat > len(others) + 1:
        raise Invalid({"seat": f"The seats are 1 to {len(others) + 1}."})
    return table.having(players=(*others[: seat - 1], player, *others[seat - 1 :]))


def _own_seat(table: Table, viewer: Viewer, player_id: PlayerId) -> Player:
    is_bot = any(player.bot and player.id == player_id for player in table.present)
    if not (viewer.host or viewer.player == player_id or (is_bot and table.is_run_by(viewer))):
        raise Forbidden("Only that player, or the host, may do this.")
    player = table.player(player_id)
    if player.left:
        raise NotFound("That player has left; the host can readmit them with a new token.")
    return player


def _require_room(table: Table) -> None:
    if refusal := unless_room(table):
        raise refusal


def _require_open(table: Table) -> None:
    if table.status is Status.FINISHED:
        raise WrongPhase("This game is over; join its rematch, with the same code.")
    _require_room(table)


def _require_place(table: Table, player: Player) -> None:
    _require_free_name(table, player)
    if len(table.ctx.present) >= table.seat_range[-1]:
        raise TableFull(f"This game takes {table.seat_range[-1]} players; someone has to leave.")


def _require_free_name(table: Table, player: Player) -> None:
    name = folded(player.name)
    if any(other.id != player.id and folded(other.name) == name for other in table.present):
        # Someone who has left cannot be renamed.
        advice = "rename or remove them first" if player.left else "pick another"
        raise NameTaken(f"Someone at this table has that name; {advice}.")
