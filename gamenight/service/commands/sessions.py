"""Making sessions, setting them up and erasing them."""

from gamenight.nights import places
from gamenight.service.admission import admit
from gamenight.service.callers import Caller
from gamenight.service.commands import material, usher
from gamenight.service.commit import effects, tries
from gamenight.service.commit.drafts import Draft
from gamenight.service.commit.loop import Command
from gamenight.service.commit.night_loop import NightDraft
from gamenight.service.commit.writes import Write
from gamenight.service.records import codes
from gamenight.service.service import Service
from gamenight.service.snapshots import Snapshot
from gamenight.service.tokens import Prefix, new_code, new_id, new_secret
from gamenight.sessions import lobby, story
from gamenight.sessions.controls import Rematch
from gamenight.sessions.events import Happening
from gamenight.sessions.lobby import Setup
from gamenight.sessions.progress import Change, Decision
from gamenight.sessions.refusals import Unauthorized
from gamenight.sessions.session import Link
from gamenight.sessions.table import Viewer
from gamenight.store.batch import ABSENT
from gamenight.store.keys import Kind


def create(service: Service, write: Write, setup: Setup) -> Snapshot:
    if setup.night and write.caller.token is None:
        raise Unauthorized("Adding a session to a night needs the night's token.")
    for batch, now in tries.to_create(service, Kind.SESSION, write):
        link = new_link(write.mint_token())
        night = effects.open_night(service, batch, setup.night).night if setup.night else None
        if night:
            write.caller.admit_to_owned(night.register.link.token)
            setup = material.in_language(setup, night.ledger.language)
        chosen = material.choose(service, batch, setup, None, now)
        code = codes.claim(service.store, batch, new_code())
        table = lobby.create(setup, chosen, link, code, new_secret())
        table = table.having(night=night.register.link if night else None, receipt=write.id)
        if night:
            night.add(table)
        effects.save(service, batch, None, Change(table), now)
        write.made = link.id
    return service.sessions.load(write.made)


class Configure(Command):
    setup: Setup

    def decide(self, draft: Draft, viewer: Viewer) -> Decision:
        lobby.require_right_to_configure(draft.table, viewer, self.setup)
        chosen = material.choose(draft.service, draft.batch, self.setup, draft.table, draft.now)
        return lobby.configure(draft.table, viewer, self.setup, chosen)


class FollowDeck(Command):
    """Its deck was edited. Only a lobby takes the new cards."""

    def decide(self, draft: Draft, viewer: Viewer) -> Decision | None:
        table = material.at_start(draft.service, draft.batch, draft.table, draft.now)
        if table.session.deck == draft.table.session.deck or table.worn_out:
            return None
        return Decision(table, Happening("update").adding(story.line_up(table)))


def rematch(draft: Draft, write: Write, control: Rematch, decision: Decision) -> Decision | None:
    """Both sessions, the code and the night change in one commit, the first time only."""
    service, batch, old = draft.service, draft.batch, draft.table.session
    if old.rematch and service.store.revision(Kind.SESSION, old.rematch.id) != ABSENT:
        write.made = old.rematch.id
        return None
    setup = Setup(
        game=control.game, deck=control.deck, deck_token=control.deck_token, options=control.options
    )
    chosen = material.choose(service, batch, setup, draft.table, draft.now)
    link = new_link(old.link.token)
    code = codes.claim(service.store, batch, old.code, old.link.id)
    night = draft.night
    staying = places.for_rematch(night, draft.table) if night else draft.table
    table = lobby.rematch(staying, setup, chosen, link, code, new_secret())
    if night:
        night.add(table)
    effects.save(service, batch, None, Change(table), draft.now)
    write.made = link.id
    return lobby.followed_by(decision, link)


def delete(service: Service, session_id: str, caller: Caller) -> None:
    for batch, before in tries.to_erase(
        service, Kind.SESSION, session_id, caller, service.sessions.load
    ):
        admit(service, caller, before.table)
        batch.guard(service.store.keys(Kind.SESSION, session_id), before.revision)
        effects.erase(service, batch, before.table.session)
        if night := effects.night_of(service, batch, before.table):
            with effects.forgiving_clashes(service, batch):
                usher.forget(NightDraft(service, batch, night, before.now), before.table)
            effects.touch_night(service, batch, night.register.link, before.now)


def new_link(token: str) -> Link:
    return Link(new_id(Prefix.SESSION), new_id(Prefix.SESSION_WATCH), token)
