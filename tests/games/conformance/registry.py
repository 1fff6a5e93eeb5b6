"""Every game's kit."""

from tests.games.conformance import affinity, aficionado, boxes

KITS = {
    "affinity": affinity.KIT,
    "aficionado": aficionado.KIT,
    "affinity-box": boxes.AFFINITY,
    "aficionado-box": boxes.AFICIONADO,
}
