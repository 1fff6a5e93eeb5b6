"""A webhook to add."""

from marshmallow import fields, validate

from gamenight.webhooks.addresses import LONGEST_URL
from gamenight.webhooks.webhook import NewWebhook
from gamenight_api.schemas.fields import Id, Schema, Several

MOST_TYPES = 100


class NewWebhookSchema(Schema):
    """Where to send events, and which."""

    builds = NewWebhook
    url = fields.String(
        required=True,
        metadata={
            "description": "`http` or `https`, on a network that the operator allows.",
            "maxLength": LONGEST_URL,
        },
    )
    types = Several(
        Id("One of the types that `Event` lists. For a night, also a `NightMessage`'s."),
        allow_none=True,
        validate=validate.Length(1, MOST_TYPES, error="Name 1 to {max} types, or leave this out."),
        metadata={"description": "Left out or null: all, with those that later releases add."},
    )
