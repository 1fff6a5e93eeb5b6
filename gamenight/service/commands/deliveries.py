"""A webhook's outbox, for the workers: what to send next, and keeping what came of it."""

from collections.abc import Mapping
from itertools import takewhile

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from gamenight.service.records.webhooks import StoredWebhook
from gamenight.service.service import Service
from gamenight.service.tokens import digest
from gamenight.store.batch import Batch
from gamenight.store.errors import Unreplicated
from gamenight.store.keys import Kind
from gamenight.webhooks import order
from gamenight.webhooks.order import LogEntry
from gamenight.webhooks.views import NightMessage, NightNews, SessionMessage, SessionNews
from gamenight.webhooks.webhook import Report, Webhook

EVENTS_A_LANE = 50

_entry = msgspec.json.Decoder(LogEntry).decode


class Message(Struct, frozen=True):
    """`id` is the same at every try."""

    place: int
    id: str
    at: str
    body: bytes


class Lane(Struct, frozen=True):
    """A stretch of one log. The webhook is past its `end` once it has had the messages."""

    log: str
    messages: list[Message]
    end: int
    last: LogEntry | None


def take_up(service: Service, name: str) -> StoredWebhook | None:
    """None if it has been deleted, or has expired."""
    if not (stored := service.webhooks.read(name)):
        service.webhooks.unschedule(batch := Batch(frees_memory=True), name)
        service.store.commit(batch)
    return stored


def put_off(service: Service, seconds: Mapping[str, float]) -> None:
    """By name. They stay held, so no news brings them forward."""
    if seconds:
        batch, now = Batch(), service.store.now()
        for name, wait in seconds.items():
            batch.schedule(service.store.keys.held, name, now + round(wait * 1000))
        service.store.commit(batch)


def lanes(service: Service, stored: StoredWebhook) -> list[Lane]:
    """They hold nothing that a failover could still lose."""
    cursors = stored.webhook.behind(stored.lengths)
    found = service.store.item_of_each(Kind.EVENTS, cursors)
    first = {log: _entry(entry) for log, entry in found.items()}
    night = stored.owner if stored.owner in stored.lengths else None
    logs, until = order.next_logs(first, night, bool(stored.webhook.failures))
    unsent = [_lane(service, stored, log, cursors[log], until) for log in logs]
    if unsent and service.store.min_replicas:
        _require_replicated(service, stored, unsent)
    return unsent


def record(service: Service, stored: StoredWebhook, report: Report) -> Webhook | None:
    """Returns it as it now is, unless it is gone or another worker has overtaken this one."""
    webhooks, owner, now = service.webhooks, stored.owner, service.store.now()
    webhook, batch = stored.webhook.after(report, now), Batch()
    webhooks.guard(batch, stored)
    if not report.cursors and not webhooks.follows_anything(stored):
        webhooks.remove(batch, owner, webhook.id)
        service.store.commit(batch)
        return None
    cursors = {log: place for log, place in webhook.cursors.items() if log in stored.lengths}
    webhooks.save(batch, owner, replace(webhook, cursors=cursors), now)
    if not service.store.commit(batch):
        return None
    # No commit could tell it of news while it was held.
    if not webhook.failures and webhook.behind(webhooks.lengths(owner)):
        webhooks.tell(batch := Batch(), owner, now)
        service.store.commit(batch)
    return webhook


def _require_replicated(service: Service, stored: StoredWebhook, unsent: list[Lane]) -> None:
    service.webhooks.guard(batch := Batch(), stored)
    batch.acknowledged = True
    if service.store.commit(batch):
        # After a failover since they were read, that waited for the replicas of other logs.
        places = {lane.log: lane.end - 1 for lane in unsent if lane.last}
        found = service.store.item_of_each(Kind.EVENTS, places)
        lasts = {log: _entry(entry) for log, entry in found.items()}
        if all(lasts.get(lane.log) == lane.last for lane in unsent):
            return
    raise Unreplicated("The webhook or its logs are no longer as they were read.")


def _lane(
    service: Service, stored: StoredWebhook, log: str, cursor: int, until: str | None
) -> Lane:
    if log == stored.owner:
        found = service.store.items(Kind.EVENTS, log, cursor, 1)
    else:
        found = service.sessions.log(log, cursor, EVENTS_A_LANE)
    entries = [*takewhile(lambda entry: not until or entry.at < until, map(_entry, found))]
    messages = []
    for place, (entry, data) in enumerate(zip(entries, found, strict=False), cursor):
        if not stored.webhook.wants(entry.type):
            continue
        body: NightMessage | SessionMessage
        if log == stored.owner:
            body = NightMessage(
                entry.type, entry.at, NightNews(service.notices.overview(log, data))
            )
        else:
            body = SessionMessage(entry.type, entry.at, SessionNews(log, Raw(data)))
        # A failover may give a place in the log to another event, which then has another time.
        name = digest(f"{stored.webhook.id} {log} {place} {entry.at}")
        messages.append(Message(place, f"msg_{name}", entry.at, msgspec.json.encode(body)))
    return Lane(log, messages, cursor + len(entries), entries[-1] if entries else None)
