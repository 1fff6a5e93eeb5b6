"""Every type of event, and the fields that each has, from what each field says of itself."""

from collections import defaultdict
from typing import get_args

from msgspec import Struct, structs

from gamenight.games.game import AnyGame
from gamenight.games.registry import GAMES
from gamenight.games.views import ANY_EVENT, OVERRULING
from gamenight.sessions.controls import CONTROLS
from gamenight.sessions.events import SessionDetails

# Those that are not named after a move or a control.
MEANINGS = {
    "join": "`player` sat down, or came back.",
    "update": "A seat, even one that was left, or the session changed; or an outage paused it.",
    "leave": "`player` left, or was removed.",
    "turn_opened": (
        "A turn began. It comes again if its `reader` changes, when Affinity's table has composed, "
        "and if an `undo` or a correction goes back to it."
    ),
    "turn_settled": "A turn was scored, or failed.",
    "timeout": "A timer ran out.",
    "reshuffle": "The cards were shuffled and dealt.",
    "finish": "The game ended. It comes again if a correction changes the result.",
}


class Fields(Struct, frozen=True):
    """Beyond those of every event."""

    always: tuple[str, ...]
    sometimes: tuple[str, ...]


def _in_game(game: AnyGame) -> dict[str, dict[str, bool]]:
    """By type and by field, whether it is always there."""
    shapes = game.shapes
    actions = (kind.name() for kind in (*CONTROLS, *shapes.moves, shapes.correction))
    types: dict[str, dict[str, bool]] = {name: {} for name in (*MEANINGS, *actions)}
    for field in (*structs.fields(SessionDetails), *structs.fields(shapes.details)):
        told = get_args(field.type)[1].extra
        for always in (False, True):
            listed = told["always" if always else "sometimes"]
            for name, fields in types.items():
                role = OVERRULING if name == shapes.correction.name() else name
                if role in listed or ANY_EVENT in listed:
                    fields[field.name] = always
    return types


def _in_any_game() -> dict[str, Fields]:
    by_type = defaultdict(list)
    for game in GAMES.values():
        for name, fields in _in_game(game).items():
            by_type[name].append(fields)
    merged = {}
    for name, games in by_type.items():
        known = dict.fromkeys(field for fields in games for field in fields)
        always = tuple(field for field in known if all(fields.get(field) for fields in games))
        merged[name] = Fields(always, tuple(field for field in known if field not in always))
    return merged


EVENT_TYPES = _in_any_game()
