"""Uploading, copying and erasing decks."""

from functools import cache, partial
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from gamenight.decks.sandbox import read_upload
from gamenight.games.deck_format import Note
from gamenight.service.callers import Caller
from gamenight.service.commit import tries
from gamenight.service.commit.writes import Write
from gamenight.service.records.decks import Deck, pack
from gamenight.service.service import Service
from gamenight.service.tokens import Prefix, new_id
from gamenight.sessions.refusals import Forbidden
from gamenight.store.batch import Batch
from gamenight.store.keys import Kind


class Upload(Struct, frozen=True):
    game: str
    language: str
    name: str
    file: bytes
    private: bool = False

    def summary(self) -> tuple[str, ...]:
        """What tells one upload from another. A public one's is as release 1.0 has it."""
        facts = self.game, self.language, self.name, sha256(self.file).hexdigest()
        return (*facts, "private") if self.private else facts


def create(service: Service, write: Write, upload: Upload) -> tuple[Deck, list[Note]]:
    """The deck, and the warnings about its file."""
    # Read only once there is known to be room for it.
    checked = cache(partial(read_upload, upload.file, upload.game))
    for batch, now in tries.to_create(service, Kind.DECK, write):
        facts = upload.game, upload.language, upload.name
        deck, cards = pack(new_id(Prefix.DECK), *facts, checked().cards)
        _add(service, batch, write, replace(deck, private=upload.private), cards, now)
    return service.decks.load(write.made), checked().warnings


def copy(service: Service, write: Write, deck_id: str, name: str, private: bool | None) -> Deck:
    for batch, now in tries.to_create(service, Kind.DECK, write):
        token = service.decks.load(deck_id).token
        write.caller.admit_to_deck(token, service.store, service.settings)
        original, cards = service.decks.with_cards(deck_id)
        deck, stored = pack(new_id(Prefix.DECK), original.game, original.language, name, cards)
        deck = replace(deck, private=original.private if private is None else private)
        _add(service, batch, write, deck, stored, now)
    return service.decks.load(write.made)


def delete(service: Service, deck_id: str, caller: Caller) -> None:
    for batch, deck in tries.to_erase(service, Kind.DECK, deck_id, caller, service.decks.load):
        require_own(deck, caller)
        service.decks.erase(batch, deck)


def require_own(deck: Deck, caller: Caller) -> None:
    caller.admit_to_owned(deck.token)
    if not deck.token:
        raise Forbidden("A built-in deck cannot be changed or deleted; copy it.")


def _add(service: Service, batch: Batch, write: Write, deck: Deck, cards: str, now: int) -> None:
    """Reading cards is slow, and other decks may have taken the room meanwhile."""
    write.allowance(service).require_room()
    service.decks.save(batch, replace(deck, token=write.mint_token(), receipt=write.id), cards, now)
    write.made = deck.id
