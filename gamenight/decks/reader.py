"""The one reader of deck files. Give it a stranger's file only through `isolated`."""

import base64
import hashlib
import re
from collections.abc import Container, Hashable, Iterable
from typing import Any, Generic

import msgspec

from gamenight.decks import delimited, json_cards, workbook
from gamenight.decks.encoding import decode
from gamenight.decks.refusal import KINDS
from gamenight.decks.refusal import InvalidDeck as InvalidDeck
from gamenight.decks.sheet import Sheet
from gamenight.decks.table import Table
from gamenight.games.deck_format import Card, Columns, DeckFormat, Entry, Note, remark

MAX_FILE_BYTES = 2 * 1024 * 1024
MAX_CARDS = 5_000

_ID_LENGTH = 6
# Comes along with a table copied from a chat or a web page.
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_OTHER_KINDS = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"{\\rtf": "rich text",
    b"\x1f\x8b": "an archive",
    b"<?xml": "XML",
    b"<!DOCTYPE": "a web page",
    b"<!doctype": "a web page",
    b"<html": "a web page",
}


class Reading(msgspec.Struct, Generic[Card], frozen=True):
    """A deck's cards, in the file's order."""

    cards: list[Card]
    warnings: list[Note]


def read_deck(data: bytes, fmt: DeckFormat[Card]) -> Reading[Card]:
    """Read a file of any supported kind, or raise InvalidDeck with every problem in it."""
    check_size(data)
    warnings: list[Note] = []
    table = Table(_sheets(data, fmt.columns, warnings), fmt.columns)
    errors = table.errors
    entries: dict[Hashable, Entry[Card]] = {}
    for item in (item for row in table.rows for item in fmt.read_row(row)):
        if isinstance(item, Note):
            errors.append(item)
        elif (first := entries.setdefault(fmt.identity(item.card), item)) is not item:
            said = "This card repeats row {row}, and was dropped."
            warnings.append(item.note(remark("repeated", said, row=first.row.number)))
    if len(entries) > MAX_CARDS:
        said = "The deck has {found:,} cards, and the limit is {most:,}."
        errors.append(remark("too_many_cards", said, found=len(entries), most=MAX_CARDS).at())
    # A shortage is told last, since mending the bad rows may well make up the numbers.
    if errors := errors or list(fmt.shortages([entry.card for entry in entries.values()])):
        raise InvalidDeck(_by_row(errors))
    warnings += [*table.warnings, *fmt.review(list(entries.values()))]
    return Reading(_with_ids(entries), _by_row(warnings))


def check_size(data: bytes) -> None:
    """Refuse a file that is past the limit."""
    if len(data) > MAX_FILE_BYTES:
        raise InvalidDeck.because(
            "too_large", "The file is larger than {most} MB.", most=MAX_FILE_BYTES >> 20
        )


def _sheets(data: bytes, columns: Columns, warnings: list[Note]) -> list[Sheet]:
    if workbook.is_workbook(data):
        return workbook.sheets(data, warnings)
    for opening, kind in _OTHER_KINDS.items():
        if data.startswith(opening):
            raise InvalidDeck.because("wrong_kind", f"This file is {kind}. {KINDS}")
    text = _CODE_FENCE.sub("", decode(data, warnings))
    if not text.strip():
        raise InvalidDeck.because("empty_file", "The file is empty.")
    return [json_cards.sheet(text, columns)] if json_cards.is_json(text) else delimited.sheets(text)


def _with_ids(entries: dict[Hashable, Entry[Card]]) -> list[Card]:
    cards: dict[str, Card] = {}
    for identity, entry in entries.items():
        card: Any = entry.card
        card_id = _free_id(identity, cards)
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
    return sorted(notes, key=lambda note: note.row or 0)
