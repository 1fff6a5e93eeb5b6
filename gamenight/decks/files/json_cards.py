"""JSON: a list of objects, or the `{cards}` that we print."""

import json
import re
from collections.abc import Iterator
from itertools import islice

from gamenight.decks.cells import tidy
from gamenight.decks.files.header import Extras, Headings
from gamenight.decks.files.sheet import MAX_ROWS, Line, Sheet
from gamenight.decks.files.unread import UnreadColumns, quoted, within_reason
from gamenight.decks.refusal import InvalidDeck
from gamenight.games.deck_format import LIST_SEPARATOR, Columns, Note, remark

_OPENING = re.compile(r'\s*+(?:(?://|#).*+\s*+)*+(\{\s*["\'}]|\[\s*([\[{\]"]|$))')
_SHAPE = 'A JSON deck is a list of objects, one a card, or {{"cards": […]}}.'
_OUR_ID = re.compile("[a-z2-7]{6}")
_NOT_A_TEXT = remark("not_a_text", "This value is not a text.")


def is_json(text: str) -> bool:
    """Whether the text starts as JSON does, and not as a title in brackets."""
    return bool(_OPENING.match(text))


def sheet(text: str, columns: Columns, warnings: list[Note]) -> Sheet:
    """The cards as rows numbered from 1, under a header made of their keys."""
    headings, extras, left_out = Headings(columns), Extras(columns), UnreadColumns()
    cards = {}
    for number, card in _cards(text, warnings):
        cards[number], read = _fields(card, columns, headings, extras)
        for key, value in card.items():
            if key not in read and _is_filled(value) and not _is_our_id(key, value):
                left_out.add(key, number, str(value))
    warnings += within_reason(left_out.warnings())
    header = list(dict.fromkeys(name for fields in cards.values() for name in fields))
    lines = [Line(0, header)]
    for number, fields in cards.items():
        cells = [_cell(fields.get(name), name in columns.lists) for name in header]
        faults = {at: _NOT_A_TEXT for at, cell in enumerate(cells) if cell is None}
        if not fields:
            faults[0] = remark("no_columns", "This card has none of the deck's columns.")
        lines.append(Line(number, [cell or "" for cell in cells], faults))
    return Sheet(iter(lines))


def _cards(text: str, warnings: list[Note]) -> list[tuple[int, dict[str, object]]]:
    lost: list[Note] = []

    def as_object(pairs: list[tuple[str, object]]) -> dict[str, object]:
        kept = dict(pairs)
        if len(kept) < len(pairs):
            lost.extend(_overwritten(pairs, kept))
        return kept

    try:
        document = json.loads(
            text,
            strict=False,
            object_pairs_hook=as_object,
            parse_int=str,
            parse_float=lambda number: number.removesuffix(".0"),
            parse_constant=lambda _: None,
        )
    except json.JSONDecodeError as error:
        raise InvalidDeck.because(
            "broken_json",
            "The JSON is broken at line {line}, character {character}: {cause}.",
            line=error.lineno,
            character=error.colno,
            cause=error.msg,
        ) from None
    except RecursionError:
        raise InvalidDeck.because(
            "json_shape", f"The JSON is nested too deeply. {_SHAPE}"
        ) from None
    cards = document.get("cards") if isinstance(document, dict) else document
    if not isinstance(cards, list) or not cards:
        raise InvalidDeck.because("json_shape", f"The file has no cards. {_SHAPE}")
    for number, card in enumerate(cards, start=1):
        if not isinstance(card, dict):
            raise InvalidDeck([remark("json_shape", f"This is not an object. {_SHAPE}").at(number)])
    if isinstance(document, dict):
        said = "“{key}” is not among the cards, and was not read."
        lost += (
            remark("unread_key", said, key=quoted(key)).at()
            for key, value in document.items()
            if key not in ("cards", "warnings") and _is_filled(value)
        )
    warnings += within_reason(lost)
    # One row past the limit is enough to be refused.
    return list(islice((each for each in enumerate(cards, start=1) if each[1]), MAX_ROWS + 1))


def _overwritten(pairs: list[tuple[str, object]], kept: dict[str, object]) -> Iterator[Note]:
    for key, value in pairs:
        if value != kept[key] and _is_filled(value):
            said = "An object has “{key}” twice, and “{text}” was not read."
            yield remark("key_twice", said, key=quoted(key), text=quoted(str(value))).at()


def _fields(
    card: dict[str, object], columns: Columns, headings: Headings, extras: Extras
) -> tuple[dict[str, object], set[str]]:
    """The card's values by column, and the keys that gave them."""
    keys = list(card)
    sources = {name: keys[places[0]] for name, places in headings.places(keys).items()}
    fields = {name: card[key] for name, key in sources.items()}
    for group, names in columns.groups.items():
        if isinstance(values := card.get(group), list):
            # A list that is too long leaves a value that is not a text in the last column.
            rest = values[len(names) - 1 :]
            fitted = [*values[: len(names) - 1], rest[0] if len(rest) == 1 else rest or None]
            for name, value in zip(names, fitted, strict=False):
                fields[name], sources[name] = value, group
    for name, place in extras.places(keys).items():
        value = card[keys[place]]
        fields[name], sources[name] = str(value) if _is_filled(value) else None, keys[place]
    return fields, set(sources.values())


def _is_filled(value: object) -> bool:
    return value not in (None, "", [], {})


def _is_our_id(key: str, value: object) -> bool:
    """A card that we printed has one, and gets it again."""
    return key == "id" and bool(_OUR_ID.fullmatch(str(value)))


def _cell(value: object, holds_list: bool) -> str | None:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case str():
            return value
        case list() if holds_list and all(isinstance(item, str) for item in value):
            return LIST_SEPARATOR.join(map(tidy, value))
    return None
