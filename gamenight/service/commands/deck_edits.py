"""Editing a deck, and passing its new cards on to the lobbies that have it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gamenight.decks.edits import CardEdit, EditedCards
from gamenight.decks.sandbox import MAX_QUEUE_SECONDS, edit_cards
from gamenight.games.refusals import Refusal
from gamenight.service.commands.decks import require_own
from gamenight.service.commands.sessions import FollowDeck
from gamenight.service.commit import loop
from gamenight.service.commit.committer import Committer
from gamenight.service.commit.writes import Write
from gamenight.service.errors import DeckChanged
from gamenight.service.records.decks import Deck, pack
from gamenight.service.service import Service
from gamenight.sessions.views import Status
from gamenight.store.batch import Batch
from gamenight.store.errors import Unavailable
from gamenight.store.keys import Kind

# More than a round has. Any others get the new cards as they start.
MOST_TABLES_TOLD = 200


class DeckEdit(Struct, frozen=True):
    cards: CardEdit
    name: str | None = None
    language: str | None = None
    private: bool | None = None


# It gives the warnings, and is how the editor opens.
_NO_EDIT = DeckEdit(CardEdit())


def edit(
    service: Service, write: Write, deck_id: str, asked: DeckEdit, expected: Callable[[str], bool]
) -> tuple[Deck, EditedCards[Any]]:
    """`expected` says whether the deck's tag is one that the caller made this edit for."""
    edited, allowance = None, write.allowance(service)
    # Strangers must not take the owner's turn.
    require_own(service.decks.load(deck_id), write.caller)
    # Checking a large deck is slow, so it is better to wait for an edit than to clash with it.
    with Committer(service.store, deck_id, allowance, MAX_QUEUE_SECONDS) as committer:
        while True:
            found = service.store.read(Kind.DECK, deck_id, write.id)
            before, cards = service.decks.with_cards(deck_id)
            if found.receipt:
                receipts = service.store.keys(Kind.RECEIPTS, deck_id)
                if not committer.honour(write, receipts, found.receipt):
                    continue
                return before, edited or edit_cards(cards, CardEdit(), before.game)
            if not expected(before.tag):
                raise DeckChanged("The deck has changed since; read it again, and redo the edit.")
            if asked != _NO_EDIT:
                allowance.require_room()
            edited = edit_cards(cards, asked.cards, before.game)
            deck, stored = _after(before, asked, edited.cards)
            (batch := Batch()).guard(service.store.keys(Kind.DECK, deck_id), found.revision)
            if deck != before:
                service.decks.save(batch, deck, stored, found.now)
                write.leave_receipt(service, batch, deck_id, found.now)
            if committer.commit(batch):
                break
    if (deck.cards, deck.language) != (before.cards, before.language):
        _tell_lobbies(service, before)
    return deck, edited


def _after(deck: Deck, asked: DeckEdit, cards: list[Any]) -> tuple[Deck, str]:
    language, name = asked.language or deck.language, asked.name or deck.name
    packed, stored = pack(deck.id, deck.game, language, name, cards)
    private = deck.private if asked.private is None else asked.private
    return replace(packed, token=deck.token, receipt=deck.receipt, private=private), stored


def _tell_lobbies(service: Service, before: Deck) -> None:
    """So that each shows rightly whether it can start. The edit stands even if this fails."""
    with suppress(Unavailable):
        for table in service.sessions.load_many(service.cards.holders(before)[-MOST_TABLES_TOLD:]):
            if table.status is Status.LOBBY:
                with suppress(Refusal):
                    loop.run(service, table.session.link.id, FollowDeck())
