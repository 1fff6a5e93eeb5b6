"""Every game's request schemas. Games that share a move share its schema."""

from gamenight_api.schemas.games import affinity, affinity_box, aficionado

SCHEMAS = (
    *affinity.SCHEMAS,
    *aficionado.SCHEMAS,
    *affinity_box.SCHEMAS,
)
