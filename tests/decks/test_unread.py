"""Whatever is filled in is on a card, or else is named by a warning or an error."""

import json
import random
import re

import msgspec
import pytest

from gamenight.decks.refusal import InvalidDeck
from tests.decks.saving import GRIDS, RIDDLES, as_csv, as_json, as_ods, as_xlsx, codes, each, read

CARDS = read(as_csv(RIDDLES)).cards
HEADER, *BODY = RIDDLES
SURROUNDINGS = {
    "title": (
        [["Solution, please; a quiz"], ["by the Martins", "2031"], [], *RIDDLES],
        [(1, "above_header"), (2, "above_header")],
    ),
    "title in brackets": ([["[Draft] riddles"], *RIDDLES], [(1, "above_header")]),
    "title that starts as a picture does": ([["BMW team night"], *RIDDLES], [(1, "above_header")]),
    "extra columns": ([["notes", *row, "by"] for row in RIDDLES], [(2, "unread_column")] * 2),
    "a second name for a column": (
        [[*HEADER, "answer"], BODY[0], [*BODY[1], "Baa"], BODY[2]],
        [(3, "unread_column")],
    ),
    "a note under no heading": (
        [[*HEADER, ""], *([*row, "check"] for row in BODY)],
        [(2, "no_heading")],
    ),
    "a note far to the right": (
        [[*row, *[""] * 300, "far" if row is BODY[1] else ""] for row in RIDDLES],
        [(3, "no_heading")],
    ),
    "numbered empty rows": (
        [*([str(n), *row] for n, row in enumerate(RIDDLES)), ["4"]],
        [(2, "unread_column")],
    ),
}


@each(GRIDS)
@each(SURROUNDINGS, ("rows", "expected"))
def test_what_surrounds_the_cards_is_named_and_changes_none(save, rows, expected):
    reading = read(save(rows))
    assert (reading.cards, codes(reading.warnings)) == (CARDS, expected)


@pytest.mark.parametrize(
    ("added", "code", "name"),
    [
        ('"author": "Zoë"', "unread_column", "author"),
        ('"id": 7', "unread_column", "id"),
        ('"Indice": "Zoë"', "unread_column", "Indice"),
        ('"parts": "Zoë"', "unread_column", "parts"),
        ('"hint": "Zoë"', "key_twice", "Zoë"),
        ('"\\ud800\\u0007odd": "Zoë"', "unread_column", "“odd”"),
    ],
)
def test_a_json_key_that_is_not_read_is_named(added, code, name):
    reading = read(as_json(RIDDLES).replace(b"{", f'{{"empty": null, {added},'.encode(), 1))
    (warning,) = reading.warnings
    assert (reading.cards, warning.code, name in warning.message) == (CARDS, code, True)


def test_so_is_a_key_beside_the_cards():
    (warning,) = read(b'{"more": [{"a": 1}], "cards": %s}' % as_json(RIDDLES)).warnings
    assert warning.values == {"key": "more"}


def test_a_great_many_are_counted():
    cards = json.loads(as_json(RIDDLES))
    cards[0] |= {f"key{n}": "x" for n in range(1000)}
    count, *named = read(json.dumps(cards).encode()).warnings
    assert (len(named), count.values) == (50, {"found": "950"})


def untidy_sheet(dice, word):
    """Riddles under any headings, amid titles and stray cells. No two cells share a word."""
    spare = ["hint", "indice", "answer", "also_accept", "also_accept", "variants", "", "", word()]
    header = [*HEADER[:4], *dice.sample(spare, dice.randrange(5))]
    dice.shuffle(header)
    titles = [[word()] for _ in range(dice.randrange(3))]
    body = [
        [word() if name in HEADER[:4] or dice.random() < 0.5 else "" for name in header]
        + [word()] * (dice.random() < 0.05)
        for _ in range(dice.randint(2, 4))
    ]
    return [*titles, header, *body]


def is_named(sheet, row, heading, word, warnings):
    return any(
        said.get("unread") == sheet
        or (
            said.get("sheet", sheet) == sheet
            and (
                word in said.get("text", "")
                or said.get("heading") == heading
                or (not heading and str(row) in said.get("rows", "").split(", "))
            )
        )
        for said in (warning.values for warning in warnings)
    )


def test_no_cell_of_an_untidy_file_vanishes():
    dice, numbers, accepted = random.Random(12), iter(range(10**6)), 0

    def word():
        return f"W{next(numbers)}w"

    for _ in range(150):
        save = dice.choice([as_csv, as_xlsx, as_ods])
        sheets = [untidy_sheet(dice, word) for _ in range(1 if save is as_csv else 2)]
        try:
            reading = read(save(*sheets))
        except InvalidDeck:
            continue
        accepted += 1
        on_cards = set(re.findall(r"W\d+w", msgspec.json.encode(reading.cards).decode()))
        for number, rows in enumerate(sheets, start=1):
            header = next(row for row in rows if "part1" in row)
            for row, cells in enumerate(rows, start=1):
                for heading, cell in zip([*header, ""], cells, strict=False):
                    if cell and cells is not header and cell not in on_cards:
                        assert is_named(f"Sheet{number}", row, heading, cell, reading.warnings)
    assert accepted > 100
