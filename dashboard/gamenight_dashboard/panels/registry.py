"""Each game's panels."""

from gamenight_dashboard.panels import unknown
from gamenight_dashboard.panels.affinity import game as affinity
from gamenight_dashboard.panels.affinity_box import game as affinity_box
from gamenight_dashboard.panels.aficionado import game as aficionado
from gamenight_dashboard.panels.aficionado_box import game as aficionado_box
from gamenight_dashboard.panels.contract import Panels

PANELS: dict[str, Panels] = {
    "affinity": affinity,
    "aficionado": aficionado,
    "affinity-box": affinity_box,
    "aficionado-box": aficionado_box,
}


def panels(game: str) -> Panels:
    return PANELS.get(game, unknown)
