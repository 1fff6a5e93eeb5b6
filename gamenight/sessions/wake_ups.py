"""The moves that the server makes for bots and narrators, and the alarms that it sets for them."""

from msgspec.structs import replace

from gamenight.games.game import WakeUp
from gamenight.sessions.clock import Alarm
from gamenight.sessions.table import Table
from gamenight.sessions.views import Status


def pending(table: Table) -> dict[str, WakeUp]:
    """By a name that lasts for as long as each is pending, though its move may change."""
    if table.status is not Status.PLAYING or table.worn_out:
        return {}
    wanted = table.game.wake_ups(table.session.state, table.ctx)
    return {f"{each.player} {each.move.name()} {each.seconds:g}": each for each in wanted}


def with_alarms(table: Table, now: int) -> Table:
    """One that was set keeps its time, unless the time has stepped back since.

    A new wait or a resumed one starts with none.
    """
    clock = table.session.clock
    alarms = {name: _alarm(each, table.wait.seconds, now) for name, each in pending(table).items()}
    for name, alarm in clock.alarms.items():
        if name in alarms and alarm.at <= alarms[name].at:
            alarms[name] = alarm
    return table if alarms == clock.alarms else table.having(clock=replace(clock, alarms=alarms))


def _alarm(wake_up: WakeUp, timer: int | None, now: int) -> Alarm:
    lead = min(wake_up.lead_seconds, (timer or 0) / 2)
    return Alarm(now + round(wake_up.seconds * 1000), round(lead * 1000))
