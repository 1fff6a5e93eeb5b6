"""A move or a control. Games may each have their own under one name: the session's game tells."""

from collections.abc import Iterable, Iterator
from inspect import isclass
from types import ModuleType
from typing import Any, ClassVar

from flask import request
from marshmallow import ValidationError

from gamenight.games.registry import GAMES
from gamenight.service import queries
from gamenight_api.current import service
from gamenight_api.schemas import controls, games, night_controls
from gamenight_api.schemas.actions import CorrectionSchema, MoveSchema
from gamenight_api.schemas.fields import Schema

# By `type`, and then by the game that defines it; a control's is "".
Variants = dict[str, dict[str, Schema]]


class OneOf(Schema):
    variants: ClassVar[Variants]

    @classmethod
    def labelled(cls) -> dict[str, Schema]:
        """By `type`, which all but the first game to use it prefix with their id."""
        return {
            f"{game}-{name}" if place else name: schema
            for name, by_game in cls.variants.items()
            for place, (game, schema) in enumerate(by_game.items())
        }

    def load(self, data: Any, **kwargs: Any) -> Any:
        if not isinstance(data, dict):
            raise ValidationError({"_schema": [self.error_messages["type"]]})
        name = data.get("type")
        if not isinstance(name, str) or name not in self.variants:
            raise ValidationError({"type": [f"Must be one of: {', '.join(self.variants)}."]})
        schemas = [*self.variants[name].values()]
        if len(schemas) > 1:
            shapes = queries.game_at(service(), (request.view_args or {})["session_id"]).shapes
            own = (*shapes.moves, shapes.correction)
            schemas = [schema for schema in schemas if schema.builds in own] or schemas
        return schemas[0].load({k: v for k, v in data.items() if k != "type"})


def _variants(kind: type[Schema], shared: Iterable[type[Schema]] = ()) -> Variants:
    found: Variants = {schema.builds.name(): {"": schema()} for schema in shared}
    for game in GAMES:
        for schema in _defined_in(games.module_of(game), kind):
            found.setdefault(schema.builds.name(), {})[game] = schema()
    return found


def _defined_in(module: ModuleType, kind: type[Schema]) -> Iterator[type[Schema]]:
    for value in vars(module).values():
        if isclass(value) and issubclass(value, kind) and value.__module__ == module.__name__:
            yield value


class Move(OneOf):
    """A player's action. `you.actions` lists the types that the caller may send now."""

    variants = _variants(MoveSchema)


class Control(OneOf):
    """Something that runs the table. `you.actions` lists the types that may be sent now."""

    variants = _variants(CorrectionSchema, _defined_in(controls, Schema))


class NightControl(OneOf):
    """Something that runs the night. The overview's `controls` lists those that may be sent now."""

    variants = {each.builds.name(): {"": each()} for each in _defined_in(night_controls, Schema)}


ALL = (Move, Control, NightControl)
