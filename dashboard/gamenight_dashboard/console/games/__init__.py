"""The registry of the console's game panels."""

from gamenight_dashboard.console.games.affinity import Affinity
from gamenight_dashboard.console.games.aficionado import Aficionado
from gamenight_dashboard.console.games.panel import Panel

PANELS: dict[str, Panel] = {
    "affinity": Affinity(),
    "aficionado": Aficionado(),
}


def panel_of(game: str) -> Panel:
    return PANELS.get(game, Panel())
