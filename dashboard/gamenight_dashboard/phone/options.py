"""A game's options, described for the lobby's form by the types that the API checks them with."""

from typing import Any

import msgspec

from gamenight.games.views import Options


def described(options: type[Options]) -> list[dict[str, Any]]:
    """Each option of a kind that the form can hold."""
    fields = msgspec.structs.fields(options)
    schemas, named = msgspec.json.schema_components(
        [field.type for field in fields], ref_template="{name}"
    )
    return [
        {"name": field.name, **shape}
        for field, schema in zip(fields, schemas, strict=True)
        if (shape := _shape(field.name, schema, named))
    ]


def _shape(name: str, schema: dict[str, Any], named: dict[str, Any]) -> dict[str, Any] | None:
    match schema:
        case {"$ref": reference}:
            return _shape(name, named[reference], named)
        case {"anyOf": [{"type": "integer"} as number, {"type": "null"}]}:
            return (shape := _shape(name, number, named)) and shape | {"optional": True}
        case {"type": "boolean"}:
            return {"kind": "toggle"}
        case {"type": "integer", "minimum": least, "maximum": most}:
            kind = "timer" if name.endswith("_seconds") else "number"
            return {"kind": kind, "least": least, "most": most}
        case {"enum": values}:
            return {"kind": "choice", "values": values}
        case {"type": "array", "items": {"$ref": reference}} if "enum" in named[reference]:
            return {"kind": "ticks", "values": named[reference]["enum"]}
    return None
