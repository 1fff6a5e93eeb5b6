"""Seats that the server plays."""

from gamenight.games.registry import GAMES, MOST_PLAYERS
from gamenight_dashboard.console.framework.calls import Call, call, handler
from gamenight_dashboard.console.framework.dialogs import asking_first
from gamenight_dashboard.console.framework.state import Console
from gamenight_dashboard.console.framework.widgets import Node, button
from gamenight_dashboard.shown_table import ShownTable, game_name


def offer(table: ShownTable) -> Node:
    view = table.view
    if not view.takes_bots or view.result or len(table.present) >= view.max_players:
        return None
    tap = call(add_bots, session=table.id, count=1)
    return button(table.words("console.bots.add"), tap, id=f"add-bot-{table.id}")


def stand_ins(table: ShownTable) -> Node:
    """For a lobby that is short of players: as many as it lacks."""
    count = _lacking(table)
    if not count:
        return None
    label, tap = table.words("console.bots.fill", count=count), call(fill_up, session=table.id)
    return button(label, tap, "primary", id=f"fill-{table.id}")


@handler
def fill_up(console: Console, session: str) -> None:
    """They are counted now, not when the button was drawn: someone may just have joined."""
    add_bots(console, session, _lacking(console.table(session)))


@handler
def add_bots(console: Console, session: str, count: int) -> None:
    seats = range(min(count, max(MOST_PLAYERS.values())))
    console.send(*(console.ask("POST", f"/sessions/{session}/bots", {}) for _ in seats))


def before_switching(table: ShownTable, game: str, tap: Call) -> Call:
    """Another game sends the bots away, so that asks first."""
    if game == table.view.game or not any(player.bot for player in table.present):
        return tap
    return asking_first("drop_bots", tap, game_name(game, table.words))


def _lacking(table: ShownTable) -> int:
    """A place is kept for the first person to come."""
    if not table.view.takes_bots or table.view.game not in GAMES:
        return 0
    seated = len(table.present) + all(player.bot for player in table.present)
    return max(GAMES[table.view.game].seat_range(table.options)[0] - seated, 0)
