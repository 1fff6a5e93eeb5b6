"""JSON: a list of objects, or the `{cards}` that we print."""

import json
import re
from collections.abc import Iterator

from gamenight.decks.files.header import Headings
from gamenight.decks.files.sheet import MAX_ROWS, Line, Sheet
from gamenight.decks.refusal import InvalidDeck
from gamenight.games.deck_format import LIST_SEPARATOR, Columns, remark

_OPENING = re.compile(r'\s*+(?:(?://|#).*+\s*+)*+(\{\s*["\'}]|\[\s*([\[{\]"]|$))')
_SHAPE = 'A JSON deck is a list of objects, one a card, or {{"cards": […]}}.'
_NOT_A_TEXT = remark("not_a_text", "This value is not a text.")


def is_json(text: str) -> bool:
    """Whether the text starts as JSON does, and not as a title in brackets."""
    return bool(_OPENING.match(text))


def sheet(text: str, columns: Columns) -> Sheet:
    """The cards as rows numbered from 1, under a header made of their keys."""
    headings = Headings(columns)
    cards = [dict(_fields(card, columns, headings)) for card in _cards(text)]
    header = list(dict.fromkeys(name for card in cards for name in card))
    lines = [Line(0, header)]
    for number, card in enumerate(cards, start=1):
        cells = [_cell(card.get(name), name in columns.lists) for name in header]
        faults = {at: _NOT_A_TEXT for at, cell in enumerate(cells) if cell is None}
        if not card:
            faults[0] = remark("no_columns", "This card has none of the deck's columns.")
        lines.append(Line(number, [cell or "" for cell in cells], faults))
    return Sheet(iter(lines))


def _cards(text: str) -> list[dict[str, object]]:
    try:
        document = json.loads(
            text,
            strict=False,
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
    # One row past the limit is enough to be refused.
    return [card for card in cards if card][: MAX_ROWS + 1]


def _fields(
    card: dict[str, object], columns: Columns, headings: Headings
) -> Iterator[tuple[str, object]]:
    keys = list(card)
    for name, places in headings.places(keys).items():
        yield name, card[keys[places[0]]]
    for group, names in columns.groups.items():
        if isinstance(values := card.get(group), list):
            # A list that is too long leaves a value that is not a text in the last column.
            rest = values[len(names) - 1 :]
            fitted = [*values[: len(names) - 1], rest[0] if len(rest) == 1 else rest or None]
            yield from zip(names, fitted, strict=False)


def _cell(value: object, holds_list: bool) -> str | None:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case str():
            return value
        case list() if holds_list and all(isinstance(item, str) for item in value):
            return LIST_SEPARATOR.join(value)
    return None
