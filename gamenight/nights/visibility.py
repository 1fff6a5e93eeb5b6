"""Where a night's view is made."""

from collections.abc import Sequence

from gamenight.nights.night import Night
from gamenight.nights.standings import standings
from gamenight.nights.views import NightView
from gamenight.sessions import visibility
from gamenight.sessions.table import SPECTATOR, Table


def view(
    night: Night, version: int, tables: Sequence[Table], now: int, watching: bool
) -> NightView:
    return NightView(
        id=night.link.shown(watching),
        watch_id=night.link.watch_id,
        name=night.name,
        version=version,
        tables=tuple(visibility.view(table, SPECTATOR, now, watching) for table in tables),
        standings=standings(tables),
    )
