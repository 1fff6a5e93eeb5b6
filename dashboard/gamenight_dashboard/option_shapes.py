"""A game's options as the console's and the phone's forms hold them, from the API's own types."""

from typing import Literal, cast

from msgspec import Struct, inspect
from msgspec.structs import replace

from gamenight.games.views import Options

# The options that mean something only while a toggle is on, or off.
ONLY_WHEN = {
    "part_seconds": ("narrator", True),
    "answers": ("narrator", False),
    "read_seconds": ("narrator", False),
    "answer_seconds": ("narrator", False),
}


class Shape(Struct, frozen=True):
    """Where a number or a timer is `optional`, it may be none.

    With `only_when`, it is shown only while that toggle has that value.
    """

    name: str
    kind: Literal["toggle", "number", "timer", "choice", "ticks"]
    values: tuple[str, ...] = ()
    least: int = 0
    most: int = 0
    optional: bool = False
    only_when: tuple[str, bool] | None = None


def shapes_of(options: type[Options]) -> list[Shape]:
    """Of each option of a kind that a form can hold."""
    info = cast(inspect.StructType, inspect.type_info(options))
    shapes = [shape for option in info.fields if (shape := _shape(option, option.type))]
    toggles = {shape.name for shape in shapes if shape.kind == "toggle"}
    conditions = {name: when for name, when in ONLY_WHEN.items() if when[0] in toggles}
    return [replace(shape, only_when=conditions.get(shape.name)) for shape in shapes]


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
