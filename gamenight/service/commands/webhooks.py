"""Adding and deleting webhooks."""

import socket
from collections.abc import Container, Iterator
from contextlib import suppress
from itertools import islice

from msgspec import Struct

from gamenight.games.refusals import Invalid
from gamenight.service.admission import admit
from gamenight.service.callers import Caller, Visitor
from gamenight.service.commit import loop, night_loop
from gamenight.service.commit.committer import Committer
from gamenight.service.commit.drafts import Draft
from gamenight.service.commit.night_loop import NightDraft
from gamenight.service.commit.writes import Write
from gamenight.service.records.webhooks import owner_of
from gamenight.service.service import Service
from gamenight.service.tokens import Prefix, digest, new_id, new_signing_secret
from gamenight.sessions.event_types import EVENT_TYPES
from gamenight.sessions.refusals import NotFound
from gamenight.sessions.session import AnySession
from gamenight.sessions.table import Viewer
from gamenight.store.batch import Batch
from gamenight.store.keys import Kind
from gamenight.webhooks import addresses
from gamenight.webhooks.refusals import WebhooksOff
from gamenight.webhooks.views import NOTICES
from gamenight.webhooks.webhook import NewWebhook, Webhook

# So short a hash fits hundreds of IPv4 addresses, and yet two callers all but never share one.
MAKER_BYTES = 3
# Of those that exist already. Any later one is followed once it changes.
MOST_REMATCHES = 500


def hosted_table(service: Service, session_id: str, caller: Caller) -> str:
    """The owner of a session's webhooks, for a caller who may manage them."""
    table = service.sessions.load(session_id).table
    admit(service, caller, table)
    _require_on(service)
    return owner_of(table.session)


def hosted_night(service: Service, night_id: str, caller: Caller) -> str:
    night = service.nights.load(night_id)
    caller.admit_to_night(night.register.link, night.tokens)
    _require_on(service)
    return night_id


def add_to_session(service: Service, session_id: str, write: Write, new: NewWebhook) -> Webhook:
    owner = hosted_table(service, session_id, write.caller)
    _check(service, new, EVENT_TYPES)
    loop.run(service, session_id, _AddToSession(_Addition(new, write)), write)
    return service.webhooks.get(owner, write.made)


def add_to_night(service: Service, night_id: str, write: Write, new: NewWebhook) -> Webhook:
    hosted_night(service, night_id, write.caller)
    _check(service, new, {*EVENT_TYPES, *NOTICES})
    night_loop.run(service, night_id, _AddToNight(_Addition(new, write)), write)
    return service.webhooks.get(night_id, write.made)


def delete(service: Service, owner: str, webhook_id: str) -> None:
    with Committer(service.store, owner) as committer:
        try:
            service.webhooks.get(owner, webhook_id)
        except NotFound:
            # To a retry, this refusal says that it is deleted, so the replicas must know it too.
            committer.commit(Batch(frees_memory=True))
            raise
        while True:
            service.webhooks.remove(batch := Batch(frees_memory=True), owner, webhook_id)
            if committer.commit(batch):
                return


class _Addition(Struct, frozen=True):
    new: NewWebhook
    write: Write

    def stage(self, draft: Draft | NightDraft, owner: str, logs: list[str]) -> None:
        """It starts at the end of each log."""
        webhooks, now = draft.service.webhooks, draft.now
        address = self.write.caller.address if draft.service.settings.rate_limits else ""
        self.write.made = new_id(Prefix.WEBHOOK)
        webhook = Webhook(
            id=self.write.made,
            url=self.new.url,
            types=self.new.types,
            secret=new_signing_secret(),
            made=now,
            cursors=webhooks.lengths(owner, logs),
            moved=now,
            maker=address and digest(address, MAKER_BYTES),
        )
        webhooks.add(draft.batch, owner, webhook, now)


class _AddToSession(loop.Command):
    """The session does not change, so its receipt is guarded in place of its revision."""

    addition: _Addition

    def decide(self, draft: Draft, viewer: Viewer) -> None:
        service, session, write = draft.service, draft.table.session, self.addition.write
        logs = [*islice(_with_rematches(service, session), MOST_REMATCHES)]
        self.addition.stage(draft, owner_of(session), logs)
        draft.batch.guard_unset(service.store.keys(Kind.RECEIPTS, session.link.id), write.id)
        write.leave_receipt(service, draft.batch, session.link.id, draft.now)


class _AddToNight(night_loop.NightCommand):
    addition: _Addition

    def carry_out(self, draft: NightDraft, visitor: Visitor) -> None:
        register = draft.night.register
        self.addition.stage(draft, register.link.id, [register.link.id, *register.sessions])


def _with_rematches(service: Service, session: AnySession) -> Iterator[str]:
    yield session.link.id
    with suppress(NotFound):
        while session.rematch:
            session = service.sessions.load(session.rematch.id).table.session
            yield session.link.id


def _require_on(service: Service) -> None:
    if not service.settings.webhook_networks:
        raise WebhooksOff("Ask the operator to set GAMENIGHT_WEBHOOK_NETWORKS, or poll the log.")


def _check(service: Service, new: NewWebhook, known: Container[str]) -> None:
    """One message serves a name that is unknown and one that is private, to tell neither."""
    for kind in new.types or ():
        if kind not in known:
            why = "is sent only by a night" if kind in NOTICES else "is no type of event"
            raise Invalid({"types": f"{kind!r} {why}; see the document's `Event`."})
    host, found = addresses.host_of(new.url), []
    with suppress(OSError, UnicodeError):
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    if not any(addresses.allows(service.settings.webhook_networks, str(f[4][0])) for f in found):
        advice = "check it, or ask the operator about GAMENIGHT_WEBHOOK_NETWORKS"
        raise Invalid({"url": f"{host[:100]} has no address that this server may call; {advice}."})
