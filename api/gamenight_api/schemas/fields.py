"""Fields that take only their own JSON type, and say what they expected."""

import re
from collections.abc import Iterable
from typing import Any, ClassVar

import marshmallow
from marshmallow import ValidationError, fields, post_load, validate

from gamenight.languages import LANGUAGE_TAG
from gamenight.sessions import texts

LARGEST_NUMBER = 2**31 - 1
# More than any schema has.
_MANY_FIELDS = 50


class Schema(marshmallow.Schema):
    """Loads into the struct that it `builds`, where there is one."""

    builds: ClassVar[Any] = None
    # Of a move or a control: its fields, for the OpenAPI document.
    example: ClassVar[dict[str, Any]] = {}
    error_messages = {"type": "Send a JSON object.", "unknown": "Unknown field."}

    def load(self, data: Any, **kwargs: Any) -> Any:
        # marshmallow copies all its errors at each new one.
        if isinstance(data, dict) and len(data) > _MANY_FIELDS:
            unknown = [self.error_messages["unknown"]]
            raise ValidationError({name: unknown for name in data if name not in self.fields})
        return super().load(data, **kwargs)

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Any:
        return data if self.builds is None else self.builds(**data)


class Whole(fields.Integer):
    default_error_messages = {"invalid": "Send a whole number."}

    def __init__(self, about: str, least: int, most: int = LARGEST_NUMBER, **kwargs: Any) -> None:
        within = validate.Range(least, most)
        super().__init__(strict=True, validate=within, metadata={"description": about}, **kwargs)


class Number(fields.Float):
    default_error_messages = {"invalid": "Send a number."}

    def __init__(self, about: str, least: float, most: float) -> None:
        super().__init__(validate=validate.Range(least, most), metadata={"description": about})

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> float:
        if isinstance(value, str):
            raise self.make_error("invalid")
        return super()._deserialize(value, *args, **kwargs)


class Digits(Whole):
    """A whole number in a query."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        if not re.fullmatch(r"-?[0-9]{1,30}", value):
            raise self.make_error("invalid")
        return int(value)


class Flag(fields.Boolean):
    def __init__(self, about: str, **kwargs: Any) -> None:
        super().__init__(metadata={"description": about}, **kwargs)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Send true or false.")
        return value


class Switch(Flag):
    """A flag in a query."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        return super()._deserialize({"true": True, "false": False}.get(value), *args, **kwargs)


class Id(fields.String):
    def __init__(self, about: str, **kwargs: Any) -> None:
        super().__init__(validate=validate.Length(1, 64), metadata={"description": about}, **kwargs)


class Choice(fields.String):
    def __init__(self, about: str, choices: Iterable[str], **kwargs: Any) -> None:
        one_of = validate.OneOf([*choices])
        super().__init__(validate=one_of, metadata={"description": about}, **kwargs)


class Language(fields.String):
    def __init__(self, about: str, **kwargs: Any) -> None:
        metadata = {"description": about, "pattern": f"^{LANGUAGE_TAG.pattern}$"}
        tag = validate.Regexp(rf"^{LANGUAGE_TAG.pattern}\Z", error="Use a tag such as en or fr.")
        super().__init__(validate=tag, metadata=metadata, **kwargs)


class Text(fields.String):
    """Something that a person typed. Its length counts characters as people see them."""

    def __init__(self, about: str, length: int, **kwargs: Any) -> None:
        description = f"{about} 1 to {length} visible characters; it is trimmed."
        super().__init__(metadata={"description": description, "minLength": 1}, **kwargs)
        self._length = length

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        try:
            return texts.tidy(super()._deserialize(value, *args, **kwargs), self._length)
        except ValueError as error:
            raise ValidationError(str(error)) from None


class Several(fields.List[Any]):
    """Its `validate` is of its length, and comes first: a list that is too long is not read."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[Any]:
        if isinstance(value, list):
            self._validate(value)
        return super()._deserialize(value, *args, **kwargs)


class OptionChoices(fields.Dict):
    """Which options there are depends on the session's game, so the core checks them."""

    default_error_messages = {"invalid": "Send a JSON object."}
