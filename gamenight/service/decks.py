"""Uploaded decks."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from msgspec import Struct

from gamenight.decks.isolated import ReaderUnavailable, read_upload
from gamenight.games.deck_format import Note
from gamenight.games.registry import GAMES
from gamenight.service import creations, records
from gamenight.service.backend import Backend
from gamenight.service.boxes import Deck, builtin
from gamenight.service.callers import Caller, Request
from gamenight.service.errors import Unavailable
from gamenight.service.tokens import Prefix, digest, new_id
from gamenight.sessions.refusals import Forbidden, NotFound
from gamenight.store.batch import Batch, new_revision
from gamenight.store.keys import Kind


class Upload(Struct, frozen=True):
    game: str
    language: str
    name: str
    file: bytes

    def summary(self) -> tuple[str, ...]:
        """What tells one upload from another."""
        return self.game, self.language, self.name, sha256(self.file).hexdigest()


class Decks:
    def __init__(self, backend: Backend) -> None:
        self._backend, self._boxes, self._keys = backend, backend.boxes, backend.store.keys

    def builtin(self) -> list[Deck]:
        return [deck for deck, _ in builtin().values()]

    def upload(self, request: Request, upload: Upload) -> tuple[Deck, str, Sequence[Note]]:
        """The caller's right to create is checked before the file is taken in."""
        try:
            reading = read_upload(upload.file, upload.game)
        except ReaderUnavailable as error:
            raise Unavailable(str(error)) from error
        deck_format, cards = (
            GAMES[upload.game].deck_format,
            records.encode(reading.cards, upload.game),
        )
        assert deck_format
        about = upload.game, upload.language, upload.name, deck_format.counts(reading.cards)

        def make(batch: Batch, token: str, now: int) -> str:
            deck = Deck(new_id(Prefix.DECK), *about, digest(cards), token, request.id)
            key = self._keys(Kind.DECK, deck.id)
            batch.put(key, new_revision(), records.encode(deck))
            batch.set_field(key, "cards", cards)
            batch.expire(now + self._backend.keeping.used, key)
            return deck.id

        deck_id, token = creations.create(self._backend, Kind.DECK, request, make)
        return self._find(deck_id), token, reading.warnings

    def get(self, deck_id: str, caller: Caller) -> tuple[Deck, list[Any] | None]:
        """Only its owner sees the cards, since they hold the solutions."""
        deck = self._find(deck_id)
        cards = self._boxes.cards_of(deck) if caller.owns(deck.token, required=False) else None
        return deck, records.decode_cards(cards)[1] if cards else None

    def delete(self, deck_id: str, caller: Caller) -> None:
        deck = self._find(deck_id)
        caller.owns(deck.token, required=True)
        if not deck.token:
            raise Forbidden("A built-in deck cannot be deleted.")

        def decide(batch: Batch) -> None:
            batch.frees_memory = True
            batch.delete(
                self._keys(Kind.DECK, deck.id), self._keys(Kind.CREATION, f"{deck.receipt}")
            )

        self._backend.committer.run(deck.id, decide)

    def _find(self, deck_id: str) -> Deck:
        if deck := self._boxes.find(deck_id):
            return deck
        raise NotFound("There is no such deck; it may have been deleted, or have expired.")
