"""Checking a request's options, whose types depend on the session's game."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec

from gamenight.games.game import AnyGame
from gamenight.games.refusals import Invalid
from gamenight.games.views import Options

_LONGEST_ECHO = 40


def checked(game: AnyGame, given: Mapping[str, Any]) -> dict[str, Any]:
    """The choices, each valid alone. `game.options` checks them together."""
    types, errors = _field_types(game.shapes.options), {}
    choices = dict(given)
    if choices.pop("game", game.id) != game.id:
        errors["options.game"] = f"Leave it out, or make it {game.id}."
    for name, value in choices.items():
        field = f"options.{name[:_LONGEST_ECHO]}"
        if name not in types:
            errors[field] = f"Unknown option. Those of {game.id} are {', '.join(types)}."
            continue
        try:
            msgspec.convert(value, types[name])
        except msgspec.ValidationError as error:
            errors[field] = _explained(error, types[name])
    if errors:
        raise Invalid(errors)
    return choices


def _explained(error: msgspec.ValidationError, kind: Any) -> str:
    if not str(error).startswith("Invalid enum value"):
        return f"{error}."
    (schema,), named = msgspec.json.schema_components([kind])
    values = schema.get("enum") or [value for enum in named.values() for value in enum["enum"]]
    return f"Use only {', '.join(values)}."


@cache
def _field_types(options: type[Options]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(options)}
