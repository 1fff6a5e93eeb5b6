"""Each game's panels."""

from gamenight_dashboard.panels import unknown
from gamenight_dashboard.panels.affinity import game as affinity
from gamenight_dashboard.panels.aficionado import game as aficionado
from gamenight_dashboard.panels.contract import Panels

PANELS: dict[str, Panels] = {
    "affinity": affinity,
    "aficionado": aficionado,
}


def panels(game: str) -> Panels:
    return PANELS.get(game, unknown)
