"""Making sessions, setting them up and erasing them."""

from msgspec.structs import replace

from gamenight.service import creations
from gamenight.service.backend import Backend
from gamenight.service.callers import Caller, Request
from gamenight.service.changes import Attempt, Done, change
from gamenight.service.nights import Nights
from gamenight.service.snapshots import Snapshot
from gamenight.service.tokens import Prefix, new_code, new_id, new_secret
from gamenight.sessions import lobby
from gamenight.sessions.controls import Rematch
from gamenight.sessions.lobby import Setup
from gamenight.sessions.progress import Change, Decision
from gamenight.sessions.refusals import Unauthorized
from gamenight.sessions.roles import Role
from gamenight.sessions.session import Link
from gamenight.store.batch import ABSENT, Batch
from gamenight.store.keys import Kind


class Lobbies:
    def __init__(self, backend: Backend, nights: Nights) -> None:
        self._backend, self._nights = backend, nights
        self._store, self._tables, self._boxes = backend.store, backend.tables, backend.boxes

    def create(self, request: Request, setup: Setup) -> tuple[Snapshot, str]:
        def make(batch: Batch, token: str, now: int) -> str:
            link, night = _new_link(token), self._nights.load(setup.night) if setup.night else None
            if night:
                request.caller.owns(night.night.link.token, required=True)
            material = self._boxes.choose(setup, None, batch, now)
            table = lobby.create(setup, material, link, self._claim_code(batch), new_secret())
            if night:
                self._nights.add_session(batch, night, link.id)
            table = table.having(night=night.night.link if night else None, receipt=request.id)
            self._tables.save(batch, None, Change(table), now)
            return link.id

        creations.require_creator(self._backend, request.caller)
        if setup.night and request.caller.token is None:
            raise Unauthorized("Adding a session to a night needs the night's token.")
        session_id, token = creations.create(self._backend, Kind.SESSION, request, make)
        return self._tables.load(session_id), token

    def configure(self, session_id: str, request: Request, setup: Setup) -> Done:
        def decide(attempt: Attempt) -> Decision:
            material = self._boxes.choose(setup, attempt.table, attempt.batch, attempt.now)
            return lobby.configure(attempt.table, setup, material)

        return change(self._backend, session_id, request, Role.HOST, decide)

    def rematch(self, attempt: Attempt, rematch: Rematch, decision: Decision) -> Decision | None:
        """Both sessions, the code and the night change in one commit, the first time only."""
        old, batch, now = attempt.table, attempt.batch, attempt.now
        earlier = old.session.rematch
        if earlier and self._store.revision(Kind.SESSION, earlier.id) != ABSENT:
            attempt.made = earlier.id
            return None
        setup = Setup(game=rematch.game, deck=rematch.deck, options=rematch.options)
        material = self._boxes.choose(setup, old, batch, now)
        link = _new_link(old.session.link.token)
        code = self._claim_code(batch, old.session.code, old.session.link.id)
        table = lobby.rematch(old, setup, material, link, code, new_secret())
        if old.session.night:
            self._nights.add_session(batch, self._nights.load(old.session.night.id), link.id)
        self._tables.save(batch, None, Change(table), now)
        attempt.made = link.id
        return replace(decision, table=old.having(rematch=link))

    def delete(self, session_id: str, caller: Caller) -> None:
        tried = False

        def decide(batch: Batch) -> None:
            nonlocal tried
            reading = self._store.read(Kind.SESSION, session_id)
            if tried and reading.data is None:
                return
            table = self._tables.open(reading).table
            caller.at(table, Role.HOST)
            tried = True
            batch.guard(self._store.keys(Kind.SESSION, session_id), reading.revision)
            self._tables.erase(batch, table.session)
            if table.session.night:
                self._tables.touch_night(batch, table.session.night, reading.now)

        self._backend.committer.run(session_id, decide)

    def _claim_code(self, batch: Batch, wanted: str | None = None, holder: str = ABSENT) -> str:
        code = wanted or new_code()
        while (taken := self._store.revision(Kind.CODE, code)) not in (ABSENT, holder):
            code = new_code()
        batch.guard(self._store.keys(Kind.CODE, code), taken)
        return code


def _new_link(token: str) -> Link:
    return Link(new_id(Prefix.SESSION), new_id(Prefix.SESSION_WATCH), token)
