"""How one part of the document names another."""

from typing import Any

Json = dict[str, Any]

SCHEMAS = "#/components/schemas/"


def ref(name: str, section: str = "schemas") -> Json:
    return {"$ref": f"#/components/{section}/{name}"}


def name_of(reference: Json) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def tagged_union(about: str, tag: str, names: dict[str, str]) -> Json:
    """One of the schemas in `names`, which gives them by the value of the field `tag`."""
    mapping = {value: SCHEMAS + name for value, name in names.items()}
    return {
        "description": about,
        "oneOf": [ref(name) for name in names.values()],
        "discriminator": {"propertyName": tag, "mapping": mapping},
    }


def pascal_case(name: str) -> str:
    return name.title().replace("_", "").replace("-", "")
