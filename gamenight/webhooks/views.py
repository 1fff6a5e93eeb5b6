"""What the API shows of a webhook, and the bodies that its receiver gets."""

from typing import Annotated

from msgspec import Struct

from gamenight.games.views import about
from gamenight.nights.views import Overview
from gamenight.sessions.events import EncodedEvent
from gamenight.sessions.views import Timestamp

# What a night's webhooks get beside its tables' events.
NOTICES = {
    "round": "A round was seated, in place of any lobbies of the last. Its `join` events follow.",
    "table_deleted": "A table is gone from `tables`: deleted, or spread over the round's others.",
    "announce": "The host set `announcement`, or cleared it.",
    "night_finished": "The host sent `finish`.",
    "night_reopened": "The host sent `reopen`.",
}


class WebhookView(Struct, frozen=True):
    """An address that is sent each event."""

    id: str
    url: str
    types: Annotated[list[str] | None, about("Those that it is sent. Null for all.")]
    status: Annotated[
        str,
        about(
            "An open set: `active`; `failing`, while an event is being retried; `disabled`, "
            "after a 410 or a day of failing."
        ),
    ]
    last_error: Annotated[str | None, about("Why the last try failed. Null while `active`.")]


class SessionNews(Struct, frozen=True):
    """An event, and where it happened."""

    session: Annotated[str, about("The session's id.")]
    event: EncodedEvent


class SessionMessage(Struct, frozen=True):
    """What a webhook is sent for an event of a session's log."""

    type: Annotated[str, about("The event's.")]
    timestamp: Annotated[Timestamp, about("The event's `at`.")]
    data: SessionNews


class NightNews(Struct, frozen=True):
    """A night, just after what happened."""

    night: Overview


class NightMessage(Struct, frozen=True):
    """What a night's webhook is sent about the night itself."""

    type: Annotated[str, about(f"An open set: `{'`, `'.join(NOTICES)}`.")]
    timestamp: Annotated[Timestamp, about("When it happened.")]
    data: NightNews
