"""Everything that one callback knows, and what it asks the browser to do."""

from dataclasses import dataclass, field

import msgspec

from gamenight_dashboard import bridge
from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework.calls import Call
from gamenight_dashboard.console.framework.desk import Desk
from gamenight_dashboard.console.framework.memory import Evening, Memory
from gamenight_dashboard.console.framework.replies import blamed
from gamenight_dashboard.fingerprints import digest
from gamenight_dashboard.shown_table import ShownTable
from gamenight_dashboard.words import Words, best_language


class Mistake(Exception):
    """Something typed that cannot be sent. Its text is for the organizer."""


class Errand(msgspec.Struct):
    """Travels with requests as their tag, and says what to do with the reply."""

    mark: str
    then: Call | None
    otherwise: Call | None


@dataclass
class Console:
    """`fields` is the form that was just sent; `refills` puts text back into a field."""

    page: bridge.Page
    desk: Desk
    memory: Memory
    view: Json | None = None
    link: bridge.LinkState = "idle"
    fields: Json = field(default_factory=dict)
    requests: list[Json] = field(default_factory=list)
    refills: dict[str, str] = field(default_factory=dict)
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
    def followed(self) -> Json | None:
        """The evening's view, once the stream has brought it."""
        evening = self.evening
        return self.view if evening and self.view and self.view["id"] == evening.id else None

    @property
    def tables(self) -> dict[str, ShownTable]:
        followed, words = self.followed, self.words
        views = followed.get("tables", [followed]) if followed else []
        return {view["id"]: ShownTable(view, words, self.memory.picks) for view in views}

    def go(self, **place: str) -> None:
        self.desk.place, self.desk.dialog, self.desk.refused_file = place, None, None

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
        self, *requests: Json, then: Call | None = None, otherwise: Call | None = None
    ) -> None:
        """Send these in order, unless the very same ones are still on their way."""
        mark = digest(
            [[request[part] for part in ("method", "path", "body")] for request in requests]
        )
        if requests and mark not in self.desk.in_flight:
            self.desk.in_flight.append(mark)
            tag = msgspec.to_builtins(Errand(mark, then, otherwise))
            self.requests = [request | {"tag": tag} for request in requests]
