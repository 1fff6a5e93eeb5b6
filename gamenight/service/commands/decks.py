"""Uploading and erasing decks."""

from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from gamenight.decks.sandbox import SandboxUnavailable, read_upload
from gamenight.games.deck_format import Note
from gamenight.service.callers import Caller
from gamenight.service.commit import tries
from gamenight.service.commit.writes import Write
from gamenight.service.errors import Overloaded
from gamenight.service.records.decks import Deck, pack
from gamenight.service.service import Service
from gamenight.service.tokens import Prefix, new_id
from gamenight.sessions.refusals import Forbidden
from gamenight.store.keys import Kind


class Upload(Struct, frozen=True):
    game: str
    language: str
    name: str
    file: bytes

    def summary(self) -> tuple[str, ...]:
        """What tells one upload from another."""
        return self.game, self.language, self.name, sha256(self.file).hexdigest()


def create(service: Service, write: Write, upload: Upload) -> tuple[Deck, list[Note]]:
    """The deck, and the warnings about its file."""
    try:
        checked = read_upload(upload.file, upload.game)
    except SandboxUnavailable as error:
        raise Overloaded(str(error)) from error
    deck, cards = pack(
        new_id(Prefix.DECK), upload.game, upload.language, upload.name, checked.cards
    )
    for batch, now in tries.to_create(service, Kind.DECK, write):
        owned = replace(deck, token=write.mint_token(), receipt=write.id)
        service.decks.add(batch, owned, cards, now)
        write.made = deck.id
    return service.decks.load(write.made), checked.warnings


def delete(service: Service, deck_id: str, caller: Caller) -> None:
    for batch, deck in tries.to_erase(service, deck_id, service.decks.load):
        caller.admit_to_owned(deck.token)
        if not deck.token:
            raise Forbidden("A built-in deck cannot be deleted.")
        service.decks.erase(batch, deck)
