"""A night's guests, and how one is known: by a token, by a `guest` string, or by name."""

from collections.abc import Iterator
from typing import Self

from msgspec import Struct

from gamenight.languages import word
from gamenight.nights.refusals import NightFull
from gamenight.nights.views import GuestId
from gamenight.sessions.refusals import NameTaken, NotFound
from gamenight.sessions.texts import folded, numbered

MOST_GUESTS = 400
MOST_CARRIED = 300


class Tally(Struct, frozen=True, array_like=True):
    games: int = 0
    wins: int = 0
    points: int = 0

    def plus(self, other: "Tally", times: int = 1) -> "Tally":
        return Tally(
            self.games + times * other.games,
            self.wins + times * other.wins,
            self.points + times * other.points,
        )


class Guest(Struct, omit_defaults=True):
    """`token`, `strings` and `proof` are hashes."""

    id: GuestId
    name: str
    token: str | None = None
    strings: tuple[str, ...] = ()
    # The string that they first came with. One that took them over by name proves nothing.
    proof: str | None = None
    # The host added this name, and whoever gives it first becomes this guest.
    listed: bool = False
    resting: bool = False
    # Erased, or not carried into this night: only their results are left.
    gone: bool = False
    # Which of the league's nights they last came to.
    came: int = 0
    tonight: Tally = Tally()
    earlier: Tally = Tally()

    @property
    def claimed(self) -> bool:
        return self.token is not None and not self.listed


class GuestList(Struct):
    # In the order of their coming, tonight or else at the last night that they came to.
    members: dict[GuestId, Guest] = {}
    # How many ids have been given, in this night and those that it follows.
    ids: int = 0
    # How many nights this one follows.
    follows: int = 0

    def __iter__(self) -> Iterator[Guest]:
        return (guest for guest in self.members.values() if not guest.gone)

    def get(self, guest_id: GuestId, or_gone: bool = False) -> Guest:
        guest = self.members.get(guest_id)
        if guest is None or (guest.gone and not or_gone):
            raise NotFound("No guest of this night has that id.")
        return guest

    def by_token(self) -> dict[str, GuestId]:
        return {guest.token: guest.id for guest in self if guest.token}

    def holding(self, token: str | None) -> Guest | None:
        return next((guest for guest in self if guest.token == token), None) if token else None

    def named(self, name: str) -> list[Guest]:
        name = folded(name)
        return [guest for guest in self if folded(guest.name) == name]

    def listed_as(self, name: str) -> Guest | None:
        """By their name, or else by the label under which the screens show a namesake."""
        listed, name = [guest for guest in self if guest.listed], folded(name)
        labels = self.labels() if listed else {}
        by_name = (guest for guest in listed if folded(guest.name) == name)
        by_label = (guest for guest in listed if folded(labels[guest.id]) == name)
        return next(by_name, None) or next(by_label, None)

    def with_string(self, string: str | None) -> Guest | None:
        """It may be one who was erased, but never one who has a token."""
        unclaimed = (guest for guest in self.members.values() if not guest.claimed)
        return next((guest for guest in unclaimed if string in guest.strings), None)

    def behind(self, name: str, string: str | None) -> Guest | None:
        """Whose a seat is, that was taken with no guest's token."""
        if known := self.with_string(string):
            return known
        namesakes = [guest for guest in self.named(name) if not guest.claimed]
        plain = [guest for guest in namesakes if not guest.strings]
        candidates = plain if string else plain[:1] or namesakes
        return candidates[0] if len(candidates) == 1 else None

    def labels(self) -> dict[GuestId, str]:
        """The first to bear a name keeps it, but one who is here with a token comes first."""
        taken = {folded(guest.name) for guest in self.members.values()}
        labels, borne = {}, set[str]()
        for guest in sorted(
            self.members.values(), key=lambda g: (g.gone, not g.claimed, int(g.id[1:]))
        ):
            label = numbered(guest.name, taken) if folded(guest.name) in borne else guest.name
            labels[guest.id] = label
            borne.add(folded(label))
            taken.add(folded(label))
        return labels

    def require_room(self) -> None:
        if sum(1 for _ in self) >= MOST_GUESTS:
            raise NightFull(f"A night holds {MOST_GUESTS} guests; the host can merge or erase one.")

    def require_free_name(self, name: str, guest: Guest | None = None) -> None:
        if (namesakes := self.named(name)) and guest not in namesakes:
            raise NameTaken("Another guest has that name; pick another, or ask the host.")

    def add(self, name: str, string: str | None, listed: bool = False) -> Guest:
        self.ids += 1
        guest = Guest(f"g{self.ids}", name, proof=string, listed=listed, came=self.follows)
        self.members[guest.id] = guest
        return guest

    def wake(self, guest: Guest, string: str | None = None) -> None:
        if guest.came < self.follows:
            self.members[guest.id] = self.members.pop(guest.id)
        guest.resting, guest.came = False, self.follows
        if string and not guest.strings:
            guest.strings = (string,)

    def merge(self, guest: Guest, into: Guest) -> None:
        del self.members[guest.id]
        if not into.claimed and guest.claimed:
            into.token, into.listed = guest.token, False
        into.strings, into.proof = into.strings + guest.strings, into.proof or guest.proof
        if not (guest.resting or guest.gone):
            self.wake(into)
        into.tonight = into.tonight.plus(guest.tonight)
        into.earlier = into.earlier.plus(guest.earlier)

    def erase(self, guest: Guest, language: str) -> None:
        """Their strings stay, to keep them out."""
        guest.name = f"{word('Guest', language)} {guest.id[1:]}"
        guest.gone, guest.token, guest.listed = True, None, False

    def carried_on(self) -> Self:
        """For the night that follows: the latest guests, resting, and everyone's totals."""
        invited = {guest.id for guest in [*self][-MOST_CARRIED:]}
        members = {}
        for guest in self.members.values():
            kept = Guest(guest.id, guest.name, gone=True, earlier=guest.earlier.plus(guest.tonight))
            if guest.id in invited:
                kept.token, kept.strings, kept.listed = guest.token, guest.strings, guest.listed
                kept.gone, kept.resting, kept.came = False, True, guest.came
                kept.proof = guest.proof
            if kept.earlier.games or not kept.gone:
                members[guest.id] = kept
        return type(self)(members, self.ids, self.follows + 1)
