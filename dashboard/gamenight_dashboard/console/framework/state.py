"""Everything that one callback knows, and what it asks the browser to do."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

import msgspec

from gamenight.nights.views import GuestRow, Overview
from gamenight_dashboard import bridge, effort
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework.calls import Call
from gamenight_dashboard.console.framework.desk import Desk
from gamenight_dashboard.console.framework.memory import Evening, Memory
from gamenight_dashboard.console.framework.replies import blamed
from gamenight_dashboard.fingerprints import digest
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.words import Words, best_language

Found = TypeVar("Found")


class Mistake(Exception):
    """Something typed that cannot be sent. Its text is for the organizer."""


class Gone(Mistake, LookupError):
    """What a tap or a dialog is about went after it was drawn."""


class Errand(msgspec.Struct):
    """Travels with requests as their tag, and says what to do with the reply."""

    mark: str
    then: Call | None
    otherwise: Call | None
    # The browser asks again for a read that failed. One that leads to a write must stay failed.
    once: bool = False


@dataclass
class Console:
    """`fields` is the form that was just sent.

    `refills` puts text back into a field, and `struck` takes entries out of one.
    With `unhurried`, the browser waits a moment before it sends the `requests`.
    `reveal` is a selector for a part of the page to scroll to.
    `found` is the reply to the screen's lookup, if it has just come.
    """

    page: bridge.Page
    desk: Desk
    memory: Memory
    view: Json | None = None
    link: bridge.LinkState = "idle"
    fields: Json = field(default_factory=dict)
    requests: list[Json] = field(default_factory=list)
    refills: dict[str, str] = field(default_factory=dict)
    struck: dict[str, list[str]] = field(default_factory=dict)
    unhurried: bool = False
    reveal: str = ""
    found: bridge.Reply | None = None

    @property
    def words(self) -> Words:
        return Words(best_language([self.memory.language, *self.page["languages"]]))

    @property
    def evening(self) -> Evening | None:
        place = self.desk.place
        return self.memory.evening(place.get("night") or place.get("game"))

    @property
    def token(self) -> str | None:
        return self.evening.token if self.evening else None

    @property
    def sessions(self) -> list[str]:
        """The games to follow, of which the first that exists is shown. None, for a whole night."""
        evening, place = self.evening, self.desk.place
        if not evening:
            return []
        if evening.kind == "game":
            return [evening.id]
        first = place.get("recap") or place.get("table") or evening.id
        return [] if first == evening.id else [*reversed(self.desk.rematches), first]

    @property
    def shown(self) -> ShownTable | None:
        """The table on screen, once the stream has brought it."""
        if self.view and self.view["id"] in self.sessions:
            return ShownTable(self.view, self.words, self.memory.picks)
        return None

    @property
    def overview(self) -> Overview | None:
        """The night on screen, once the stream has brought it."""
        night, evening = self._streamed_night, self.evening
        return night if night and evening and night.id == evening.id and not self.sessions else None

    @cached_property
    def _streamed_night(self) -> Overview | None:
        return msgspec.convert(self.view, Overview) if self.view and "guests" in self.view else None

    def table(self, session: str) -> ShownTable:
        table = self.shown
        return self._still_here(table if table and table.id == session else None)

    def night(self) -> Overview:
        return self._still_here(self.overview)

    def guest(self, guest: str) -> GuestRow:
        return self._still_here(next((g for g in self.night().guests if g.id == guest), None))

    def hosted(self) -> Evening:
        return self._still_here(self.evening)

    def _still_here(self, found: Found | None) -> Found:
        if found is None:
            raise Gone(self.words("console.error.not_found"))
        return found

    def go(self, **place: str) -> None:
        desk = self.desk
        if place != desk.place:
            desk.rematches, desk.search, desk.only = [], "", ""
        if place.get("night") != desk.place.get("night"):
            desk.pages = {}
        desk.place, desk.dialog, desk.refused_file = place, None, None

    def explain(self, reply: bridge.Reply) -> None:
        self.desk.notice = self.in_words(reply)

    def in_words(self, reply: bridge.Reply) -> str:
        """The API's problem, as an organizer is told it."""
        code = reply["body"]["code"]
        keys = [*(f"console.invalid.{name}" for name in blamed(reply)), f"console.error.{code}"]
        return next(filter(None, map(self.words.get, keys)), self.words.error(code))

    def ask(self, method: str, path: str, body: Json | None = None) -> Json:
        """A request by the evening's host."""
        return bridge.request(method, path, body, token=self.token)

    def send(
        self,
        *requests: Json,
        then: Call | None = None,
        otherwise: Call | None = None,
        purpose: object = None,
    ) -> None:
        """Send these in order, unless the same ones are on their way.

        A read that prepares a write names it as its `purpose`.
        """
        asked = [[request[part] for part in ("method", "path", "body")] for request in requests]
        mark = digest([asked, purpose])
        if requests and mark not in self.desk.in_flight:
            self.desk.in_flight.append(mark)
            tag = msgspec.to_builtins(Errand(mark, then, otherwise, once=purpose is not None))
            effort.spend(len(requests) * len(msgspec.json.encode(tag)))
            self.requests = [request | {"tag": tag} for request in requests]
