"""What the host can do about a lobby that cannot start."""

from gamenight.nights.views import Overview, TableRow
from gamenight_dashboard.console.framework import intents
from gamenight_dashboard.console.framework.calls import call, handler
from gamenight_dashboard.console.framework.dialogs import asking_first
from gamenight_dashboard.console.framework.state import Console, Mistake
from gamenight_dashboard.console.framework.widgets import Node, button
from gamenight_dashboard.console.parts.games import panel_of
from gamenight_dashboard.words import Words


def advice(night: Overview, table: TableRow, words: Words) -> str:
    is_short = table.start_refusal == "too_few_players"
    cause = f"in_round.{_way_out(night, table)}" if is_short and _is_open(night, table) else None
    known = words.get(f"console.night.stuck.{cause or table.start_refusal}")
    said, panel = known or words.error(table.start_refusal), panel_of(table.game)
    has_stand_in = is_short and table.guests and not panel.host_plays
    return f"{said} {panel.say(words, 'stand_in')}".strip() if has_stand_in else said


def offer(night: Overview, table: TableRow, words: Words) -> Node:
    if not _can_disperse(night, table):
        return None
    tap = asking_first("disperse", call(disperse, session=table.id), table.name or "")
    return button(words("console.night.disperse"), tap, id=f"disperse-{table.id}")


@handler
def disperse(console: Console, session: str) -> None:
    """A latecomer may have let the game start while the question was open."""
    night = console.night()
    if not any(table.id == session and _can_disperse(night, table) for table in night.tables):
        intents.close(console)
        raise Mistake(console.words("console.refused.night.wrong_phase"))
    intents.write(console, "DELETE", f"/sessions/{session}")


def _is_open(night: Overview, table: TableRow) -> bool:
    """Whether the night sends latecomers to it."""
    return night.round is not None and table.round == night.round.number and not night.finished


def _others(night: Overview, table: TableRow) -> list[TableRow]:
    """The unfinished ones of its round."""
    return [t for t in night.tables if t.round == table.round and t.id != table.id and not t.result]


def _can_disperse(night: Overview, table: TableRow) -> bool:
    """The guests of a deleted rematch go back to their finished game, and no further."""
    is_rematch = any(other.rematch == table.id for other in night.tables)
    is_stuck = table.start_refusal and table.guests and not is_rematch
    return bool(is_stuck and _is_open(night, table) and _others(night, table))


def _way_out(night: Overview, table: TableRow) -> str:
    if night.round and night.round.status == "seated":
        return "seat_again"
    if all(other.status == "lobby" for other in _others(night, table)):
        return "next_round"
    return "disperse" if _can_disperse(night, table) else "wait"
