"""The schemas of requests: marshmallow's, with the unions and options that it cannot describe."""

import inspect
import json

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import fields

from gamenight.games.registry import GAMES
from gamenight_api.document.references import Json, pascal_case, ref, tagged_union
from gamenight_api.document.reply_types import without
from gamenight_api.schemas import audience, decks, nights, setup, unions, webhooks
from gamenight_api.schemas.fields import OptionChoices, Schema

_BODIES = (
    *(setup.NewSessionSchema, setup.SessionChangeSchema),
    *(setup.NewPlayerSchema, setup.PlayerChangeSchema),
    *(setup.NewBotSchema, audience.AudienceAnswerSchema),
    *(nights.NewNightSchema, nights.NightChangeSchema, nights.NewRoundSchema),
    *(nights.NewGuestSchema, nights.GuestChangeSchema, webhooks.NewWebhookSchema),
    *(decks.DeckCopySchema, decks.DeckChangeSchema),
)


def schemas(replies: Json) -> Json:
    """`replies` has each game's options, with their defaults."""
    named = {body.__name__.removesuffix("Schema"): _object(body()) for body in _BODIES}
    for union in unions.ALL:
        named |= _union(union)
    return named | _option_choices(replies)


def _about(kind: type) -> str:
    return " ".join((inspect.getdoc(kind) or "").split())


def _object(schema: Schema) -> Json:
    plugin = MarshmallowPlugin()
    APISpec("", "", "3.1.0", plugins=[plugin])
    assert plugin.converter
    described: Json = plugin.converter.schema2jsonschema(schema)  # type: ignore[no-untyped-call]
    for name, field in schema.fields.items():
        if isinstance(field, OptionChoices):
            described["properties"][name] = ref("OptionChoices")
        elif isinstance(field, fields.Enum):
            described["properties"][name] = {**field.metadata, **ref(field.enum.__name__)}
    return {"description": _about(type(schema)), **described}


def _union(union: type[unions.OneOf]) -> Json:
    schemas = {pascal_case(label) + union.__name__: one for label, one in union.labelled().items()}
    tags = {schema.builds.name(): name for name, schema in schemas.items()}
    named = {union.__name__: tagged_union(_about(union), "type", tags)}
    if len(tags) < len(schemas):
        # Where two games share a `type`, it no longer tells one schema.
        named[union.__name__] = {"description": _about(union), "anyOf": [*map(ref, schemas)]}
    for name, schema in schemas.items():
        variant, tag = _object(schema), schema.builds.name()
        variant["properties"] = {"type": {"type": "string", "const": tag}, **variant["properties"]}
        variant["required"] = ["type", *variant.get("required", [])]
        named[name] = variant
    return named


def _option_choices(replies: Json) -> Json:
    named = {}
    for game in GAMES.values():
        options = replies[game.shapes.options.__name__]
        named[f"{pascal_case(game.id)}OptionChoices"] = {
            "description": f"{options['description']} What is left out keeps its value.",
            "type": "object",
            "properties": {name: _choice(field) for name, field in options["properties"].items()},
            "additionalProperties": False,
        }
    about = "The options of the session's game. They need not repeat `game`."
    return named | {"OptionChoices": {"description": about, "anyOf": [*map(ref, named)]}}


def _choice(field: Json) -> Json:
    """A generated client would send a `default` as if it were a choice, so it is put in words."""
    if "default" not in field:
        return field
    about = f"{field.get('description', '')} Default: `{json.dumps(field['default'])}`."
    return without(field, "default") | {"description": about.strip()}
