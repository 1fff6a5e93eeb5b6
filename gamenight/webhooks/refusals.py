"""The refusals that concern webhooks."""

from gamenight.games.refusals import Refusal


class WebhooksOff(Refusal, code="webhooks_off"):
    """This server's operator has not switched webhooks on."""


class TooManyWebhooks(Refusal, code="too_many_webhooks"):
    """It has five webhooks already."""
