"""Every game's kit."""

from tests.games.conformance import affinity, aficionado

KITS = {
    "affinity": affinity.KIT,
    "aficionado": aficionado.KIT,
}
