"""Erasing someone from a session, its rematches before and after, and its night, in one commit."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from gamenight.games.game import Transcript
from gamenight.games.views import PlayerId
from gamenight.service.callers import Caller
from gamenight.service.commit.drafts import Draft
from gamenight.service.commit.loop import Command
from gamenight.sessions import erasure
from gamenight.sessions.erasure import Person
from gamenight.sessions.progress import Decision
from gamenight.sessions.refusals import NotFound
from gamenight.sessions.session import AnySession
from gamenight.sessions.table import Viewer


class ErasePlayer(Command):
    player: PlayerId
    caller: Caller

    def decide(self, draft: Draft, viewer: Viewer) -> Decision:
        viewer.require_host()
        kept = _transcript(draft)
        person = erasure.identify(draft.table, kept, self.player)
        earlier = _chain(draft, lambda session: session.previous)
        later = _chain(draft, lambda session: session.rematch.id if session.rematch else None)
        chain = [*earlier, *later]
        for other in chain:
            other.stage(_erase(other, _transcript(other), person))
        for other in _other_tables(draft, chain, person.guest, self.caller):
            other.stage(_erase(other, _transcript(other), Person(None, person.guest)))
        return _erase(draft, kept, person)


def _transcript(draft: Draft) -> Transcript[Any]:
    return draft.service.sessions.transcript(draft.table.session)


def _erase(draft: Draft, kept: Transcript[Any], person: Person) -> Decision:
    erased = erasure.erase(draft.table, kept, person)
    draft.service.sessions.amend(draft.batch, draft.table.session.link.id, erased)
    return erased.decision


def _other_tables(draft: Draft, chain: list[Draft], guest: str, caller: Caller) -> Iterator[Draft]:
    """Those of the night that the guest sat at, and that this caller hosts."""
    night = draft.table.session.night
    done = {each.table.session.link.id for each in (draft, *chain)}
    for table in draft.service.nights.load(night.id).tables if night else ():
        name = table.session.link.id
        if name not in done and erasure.has_sat_at(table, guest) and caller.viewer_at(table).host:
            yield Draft.from_store(draft.service, draft.batch, name)


def _chain(draft: Draft, link: Callable[[AnySession], str | None]) -> Iterator[Draft]:
    """It ends at a session that was deleted."""
    with suppress(NotFound):
        while session_id := link(draft.table.session):
            yield (draft := Draft.from_store(draft.service, draft.batch, session_id))
