"""Taking an erased person's name out of the log: from seats, teams' names and scores."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from gamenight.games.views import PlayerId, TeamId
from gamenight.languages import word
from gamenight.sessions import teams
from gamenight.sessions.table import Table

Logged = Mapping[str, Any]


def names_in(event: Logged) -> Iterator[tuple[PlayerId, str]]:
    """Each name that an event gives to someone who is at the table."""
    yield from (
        (seat["id"], seat["name"]) for seat in event.get("players", ()) if "left" not in seat
    )
    if "name" in event:
        yield event["player"], event["name"]


class Redaction:
    """`table` is as the erasure leaves it. `neutral` has their seats, and `borne` their names."""

    def __init__(
        self, table: Table, neutral: Mapping[PlayerId, str], borne: Collection[str]
    ) -> None:
        self._session, self._neutral, self._borne = table.session, neutral, borne
        # A team's `members` are bare names, and a name can pass from one player to another.
        self._bearers: dict[str, PlayerId] = {}

    def of(self, events: Iterable[Logged]) -> Iterator[Logged]:
        for event in events:
            self._bearers |= {name: player for player, name in names_in(event)}
            clean = dict(event)
            if "name" in event:
                clean["name"] = self._neutral.get(event["player"], event["name"])
            if "team_name" in event:
                clean["team_name"] = self._team_name(event["team"], event["team_name"])
            for field in event.keys() & {"players", "teams", "scores"}:
                clean[field] = [*map(self._row, event[field])]
            yield clean

    def _row(self, row: Logged) -> Logged:
        """A seat, a team, or the score of either."""
        name = self._neutral.get(row["id"], row["name"])
        if row["id"].startswith(teams.ID_PREFIX):
            name = self._team_name(row["id"], name)
        members = {"members": [*map(self._member, row["members"])]} if "members" in row else {}
        return {**row, "name": name, **members}

    def _member(self, name: str) -> str:
        if name in self._bearers:
            return self._neutral.get(self._bearers[name], name)
        # Release 1.0 logged no names at the start of a rematch.
        return next(iter(self._neutral.values()), name) if name in self._borne else name

    def _team_name(self, team: TeamId, name: str) -> str:
        """A team that broke up in the lobby has no name now."""
        if not teams.is_named_after(name, self._borne):
            return name
        now = {each.id: each.name for each in self._session.teams}
        return now.get(team, word("Team", self._session.language))
