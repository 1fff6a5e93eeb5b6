"""From rows to a deck's cards: every check, and the cards' ids."""

import base64
import hashlib
from collections.abc import Container, Hashable, Iterable
from typing import Any, Generic

import msgspec

from gamenight.decks.refusal import InvalidDeck
from gamenight.games.deck_format import Card, DeckFormat, Entry, Note, Row, remark

MAX_CARDS = 5_000

_ID_LENGTH = 6


class CheckedDeck(msgspec.Struct, Generic[Card], frozen=True):
    """A deck's cards, in the file's order."""

    cards: list[Card]
    warnings: list[Note]


def check(
    rows: Iterable[Row], fmt: DeckFormat[Card], errors: list[Note], warnings: list[Note]
) -> CheckedDeck[Card]:
    """Raises InvalidDeck with every problem. `errors` and `warnings` are those known so far."""
    entries: dict[Hashable, Entry[Card]] = {}
    repeats = []
    for item in (item for row in rows for item in fmt.read_row(row)):
        if isinstance(item, Note):
            errors.append(item)
        elif (first := entries.setdefault(fmt.identity(item.card), item)) is item:
            continue
        elif item.row.origin:
            # To drop a stored card would lose its id, and perhaps its hint or its marks.
            changed, other = (item, first) if item.row.number else (first, item)
            said = "This card would be the same as row {row}. Remove one of them."
            errors.append(changed.note(remark("would_repeat", said, row=other.row.name)))
        else:
            said = "This card repeats row {row}, and was dropped."
            repeats.append(item.note(remark("repeated", said, row=first.row.name)))
    if len(entries) > MAX_CARDS:
        said = "The deck has {found:,} cards, and the limit is {most:,}."
        errors.append(remark("too_many_cards", said, found=len(entries), most=MAX_CARDS).at())
    if errors:
        raise InvalidDeck(_by_row(errors))
    # A shortage is told last, since mending the bad rows may well make up the numbers.
    if shortages := list(fmt.shortages(list(entries.values()))):
        raise InvalidDeck(_by_row(shortages + repeats))
    warnings += [*repeats, *fmt.review(list(entries.values()))]
    return CheckedDeck(_with_ids(entries), _by_row(warnings))


def is_enough(rows: Iterable[Row], fmt: DeckFormat[Card]) -> bool:
    """Whether the rows' good cards could be played."""
    items = (item for row in rows for item in fmt.read_row(row))
    entries = {fmt.identity(item.card): item for item in items if isinstance(item, Entry)}
    return not any(fmt.shortages(list(entries.values())))


def _with_ids(entries: dict[Hashable, Entry[Card]]) -> list[Card]:
    """Stored cards come first, and keep theirs."""
    cards: dict[str, Card] = {}
    for identity, entry in entries.items():
        card: Any = entry.card
        card_id = entry.row.origin.id if entry.row.origin else _free_id(identity, cards)
        cards[card_id] = msgspec.structs.replace(card, id=card_id)
    return list(cards.values())


def _free_id(identity: Hashable, taken: Container[str]) -> str:
    """An id drawn from the card's words, so that it survives edits to the rest of the deck."""
    digest = msgspec.json.encode(identity)
    while True:
        digest = hashlib.sha256(digest).digest()
        card_id = base64.b32encode(digest[:5]).decode()[:_ID_LENGTH].lower()
        if card_id not in taken:
            return card_id


def _by_row(notes: Iterable[Note]) -> list[Note]:
    return sorted(notes, key=lambda note: (note.values.get("sheet", ""), note.row or 0))
