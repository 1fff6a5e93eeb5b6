"""A game's options as the console's and the phone's forms hold them, from the API's own types."""

from typing import Literal, cast

from msgspec import Struct, inspect

from gamenight.games.views import Options


class Shape(Struct, frozen=True):
    """Where a number or a timer is `optional`, it may be none."""

    name: str
    kind: Literal["toggle", "number", "timer", "choice", "ticks"]
    values: tuple[str, ...] = ()
    least: int = 0
    most: int = 0
    optional: bool = False


def shapes_of(options: type[Options]) -> list[Shape]:
    """Of each option of a kind that a form can hold."""
    info = cast(inspect.StructType, inspect.type_info(options))
    return [shape for option in info.fields if (shape := _shape(option, option.type))]


def _shape(option: inspect.Field, kind: inspect.Type, optional: bool = False) -> Shape | None:
    name = option.name
    match kind:
        case inspect.Metadata(type=inner):
            return _shape(option, inner, optional)
        case inspect.UnionType(types=(inner, inspect.NoneType())):
            return _shape(option, inner, optional=True)
        case inspect.BoolType():
            return Shape(name, "toggle")
        case inspect.IntType(ge=int(least), le=int(most)):
            timed = name.endswith("_seconds")
            return Shape(name, "timer" if timed else "number", (), least, most, optional)
        case inspect.LiteralType(values=values):
            default_first = sorted(map(str, values), key=lambda value: value != option.default)
            return Shape(name, "choice", tuple(default_first))
        case inspect.EnumType(cls=choices):
            return Shape(name, "choice", tuple(choice.value for choice in choices))
        case inspect.VarTupleType(item_type=inspect.EnumType(cls=choices)):
            return Shape(name, "ticks", tuple(choice.value for choice in choices))
    return None
