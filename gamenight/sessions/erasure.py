"""Erasing someone: their seat is given up, and neutral words replace their name and texts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gamenight.games.game import Transcript
from gamenight.games.views import PlayerId, Turn
from gamenight.languages import word
from gamenight.sessions import seats, story, teams
from gamenight.sessions.events import Happening, SessionDetails
from gamenight.sessions.progress import Decision
from gamenight.sessions.redaction import Redaction, names_in
from gamenight.sessions.refusals import NotFound
from gamenight.sessions.session import MOST_REMEMBERED
from gamenight.sessions.table import HOST, Table

Item = TypeVar("Item")
Log = Sequence[Mapping[str, Any]]


class Person(Struct, frozen=True):
    """A table's rematches keep a player's id. A night says exactly which `seats` were theirs."""

    player: PlayerId | None
    guest: str
    seats: tuple[PlayerId, ...] = ()
    # All that they have borne. A team may keep one in a rematch where they have another, or none.
    names: tuple[str, ...] = ()


class Erasure(Struct, frozen=True):
    """A decision, with the stored events and turns that it rewrites."""

    decision: Decision
    events: Log = ()
    turns: Sequence[Turn] = ()


def identify(table: Table, events: Log, player: PlayerId) -> Person:
    """A seat with no `guest` is given one, by which it is marked as erased."""
    guests = _guests(table, events)
    if player not in guests:
        raise NotFound("Nobody who has been at this table has that id.")
    guest = guests[player] or f"{table.session.link.watch_id}/{player}"
    return Person(player, guest)


def with_names(person: Person, table: Table, events: Log) -> Person:
    """With those that they bore at this table too."""
    theirs = _ids(table, events, person)
    seated = (player.name for player in table.session.players if player.id in theirs)
    logged = (name for event in events for player, name in names_in(event) if player in theirs)
    return replace(person, names=tuple(dict.fromkeys([*person.names, *seated, *logged])))


def _neutral_name(table: Table, player: PlayerId) -> str:
    return f"{word('Player', table.session.language)} {player[1:]}"


def erase(table: Table, kept: Transcript[Any], person: Person) -> Erasure:
    """At a table that they never sat at, this only keeps them out."""
    theirs, blank = _ids(table, kept.events, person), word("(erased)", table.session.language)
    names = {player: _neutral_name(table, player) for player in theirs}
    clean = kept
    for player in theirs if kept.state else ():
        clean = table.game.erase(clean, player, blank)
    table = teams.without_names(table, person.names).having(
        state=clean.state,
        players=tuple(
            replace(player, name=names[player.id], guest=person.guest)
            if player.id in names
            else player
            for player in table.session.players
        ),
        erased=tuple(dict.fromkeys([*table.session.erased, person.guest]))[-MOST_REMEMBERED:],
    )
    events = Redaction(table, names, person.names).of(clean.events)
    decision = _send_off(table, names)
    return Erasure(decision, _changed(kept.events, events), _changed(kept.turns, clean.turns))


def _guests(table: Table, events: Log) -> dict[PlayerId, str | None]:
    """Of everyone who has been here. Someone who left the lobby has no seat, but is in the log."""
    session = table.session
    logged = (event["player"] for event in events if event["player"])
    guests = {player: session.departed.get(player) for player in logged}
    return guests | {player.id: player.guest for player in session.players}


def _ids(table: Table, events: Log, person: Person) -> list[PlayerId]:
    """Who left a lobby, or missed a rematch, came back with a new id. The one in use is first."""
    guests, present = _guests(table, events), table.ctx.present
    if person.seats:
        return sorted(person.seats, key=lambda p: p not in present)
    theirs = [p for p in guests if p == person.player or guests[p] == person.guest]
    # Two who sit here at once are two people, whatever their `guest`.
    seated = sorted((p for p in theirs if p in present), key=lambda p: p != person.player)
    return seated[:1] + [p for p in theirs if p not in present]


def _send_off(table: Table, names: Mapping[PlayerId, str]) -> Decision:
    player = next(iter(names), None)
    decision = Decision(table, Happening("update", player))
    if player in table.ctx.present:
        decision = seats.leave(table, HOST, player)
    renamed = SessionDetails(name=names[player]) if player else None
    happening = decision.happening.adding(renamed, story.line_up(decision.table))
    return replace(decision, happening=happening)


def _changed(before: Iterable[Item], after: Iterable[Item]) -> list[Item]:
    return [new for old, new in zip(before, after, strict=True) if new != old]
