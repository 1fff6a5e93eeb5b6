"""Each game's panel on the TV."""

from gamenight_dashboard.game_folders import exports
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.tv.panel import TvPanel

PANELS: dict[str, type[TvPanel]] = exports("tv", "Panel")


def panel_of(table: ShownTable) -> TvPanel:
    return PANELS.get(table.view.game, TvPanel)()
