"""Each game's panel on the console."""

from gamenight.games.registry import GAMES
from gamenight_dashboard.console.panel import ConsolePanel
from gamenight_dashboard.game_folders import exports

_OWN: dict[str, type[ConsolePanel]] = exports("console", "Panel")
PANELS = {game: _OWN.get(game, ConsolePanel)(game) for game in GAMES}
# A variant is offered beside one of these.
OFFERED = [game for game, panel in PANELS.items() if not panel.beside]


def panel_of(game: str) -> ConsolePanel:
    return PANELS.get(game) or ConsolePanel(game)
