"""The registry of the console's game panels."""

from gamenight_dashboard.console.games.affinity import Affinity
from gamenight_dashboard.console.games.affinity_box import AffinityBox
from gamenight_dashboard.console.games.aficionado import Aficionado
from gamenight_dashboard.console.games.aficionado_box import AficionadoBox
from gamenight_dashboard.console.games.panel import Panel

PANELS: dict[str, Panel] = {
    "affinity": Affinity(),
    "aficionado": Aficionado(),
    "affinity-box": AffinityBox(),
    "aficionado-box": AficionadoBox(),
}


def panel_of(game: str) -> Panel:
    return PANELS.get(game, Panel())
