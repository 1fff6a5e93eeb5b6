"""The webhooks of sessions and nights."""

from flask import Response

from gamenight.service import queries
from gamenight.service.callers import Role
from gamenight.service.commands import webhooks
from gamenight.webhooks.webhook import NewWebhook
from gamenight_api.current import caller, service, write
from gamenight_api.operations import Blueprint
from gamenight_api.replies import CreatedWebhook, WebhookList, no_content, reply
from gamenight_api.schemas.webhooks import NewWebhookSchema

blueprint = Blueprint(
    "Webhooks",
    __name__,
    description="Have each event sent to you, signed, with no connection open.",
)


@blueprint.post("/sessions/<session_id>/webhooks")
@blueprint.operation(Role.HOST, "webhooks_off", "too_many_webhooks")
@blueprint.arguments(NewWebhookSchema)
@blueprint.response(201, "CreatedWebhook")
def add_session_webhook(new: NewWebhook, session_id: str) -> Response:
    """Add a webhook to a session.

    It is sent each event from now on, here and in each rematch: see `sessionEvent`, under
    `webhooks`. A session and its rematches share their webhooks, five at most.
    """
    added = webhooks.add_to_session(service(), session_id, write(new), new)
    return reply(CreatedWebhook(added.view(), added.secret), 201)


@blueprint.get("/sessions/<session_id>/webhooks")
@blueprint.operation(Role.HOST, "webhooks_off")
@blueprint.response(200, "WebhookList")
def list_session_webhooks(session_id: str) -> Response:
    """List a session's webhooks."""
    return _list(_table(queries.session_behind(service(), session_id)))


@blueprint.delete("/sessions/<session_id>/webhooks/<webhook_id>")
@blueprint.operation(Role.HOST, "webhooks_off")
@blueprint.response(204)
def delete_session_webhook(session_id: str, webhook_id: str) -> Response:
    """Delete a session's webhook.

    What it has yet to be sent is dropped.
    """
    webhooks.delete(service(), _table(session_id), webhook_id)
    return no_content()


@blueprint.post("/nights/<night_id>/webhooks")
@blueprint.operation(Role.OWNER, "webhooks_off", "too_many_webhooks")
@blueprint.arguments(NewWebhookSchema)
@blueprint.response(201, "CreatedWebhook")
def add_night_webhook(new: NewWebhook, night_id: str) -> Response:
    """Add a webhook to a night.

    It is sent each event of every table from now on, and the night's own news: see `sessionEvent`
    and `nightEvent`, under `webhooks`. A night has five at most, and one that `follows` it none.
    """
    added = webhooks.add_to_night(service(), night_id, write(new), new)
    return reply(CreatedWebhook(added.view(), added.secret), 201)


@blueprint.get("/nights/<night_id>/webhooks")
@blueprint.operation(Role.OWNER, "webhooks_off")
@blueprint.response(200, "WebhookList")
def list_night_webhooks(night_id: str) -> Response:
    """List a night's webhooks."""
    return _list(_night(queries.night_behind(service(), night_id)))


@blueprint.delete("/nights/<night_id>/webhooks/<webhook_id>")
@blueprint.operation(Role.OWNER, "webhooks_off")
@blueprint.response(204)
def delete_night_webhook(night_id: str, webhook_id: str) -> Response:
    """Delete a night's webhook.

    What it has yet to be sent is dropped.
    """
    webhooks.delete(service(), _night(night_id), webhook_id)
    return no_content()


def _table(session_id: str) -> str:
    return webhooks.hosted_table(service(), session_id, caller())


def _night(night_id: str) -> str:
    return webhooks.hosted_night(service(), night_id, caller())


def _list(owner: str) -> Response:
    return reply(WebhookList([webhook.view() for webhook in service().webhooks.all(owner)]))
