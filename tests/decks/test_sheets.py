"""Sheets are read in order, until they make a deck."""

import pytest

from tests.decks.saving import (
    RIDDLES,
    SENTENCES,
    as_csv,
    as_ods,
    as_xlsx,
    each,
    errors_of,
    read,
    with_cell,
)

COLUMNS = [list(column) for column in zip(*SENTENCES, strict=True)]
WITH_PARTS = [[["part", "text"], *([part, text] for text in texts)] for part, *texts in COLUMNS]
ALONE = [[[cell] for cell in column] for column in COLUMNS]
NAMES = ["Débuts", "Milieux", "Fins"]
SHEET_A_PART = {
    "part and text": as_xlsx(*WITH_PARTS),
    "ODS": as_ods(*WITH_PARTS),
    "headed by the part": as_xlsx(*ALONE),
    "two and one": as_xlsx([row[:2] for row in SENTENCES], ALONE[2]),
    "named for the part": as_xlsx(*([["Texte"], *rows[1:]] for rows in ALONE), names=NAMES),
}
CARDS = set(read(as_csv(SENTENCES), "affinity").cards)


@each(SHEET_A_PART, "data")
def test_each_part_may_have_a_sheet(data):
    reading = read(data, "affinity")
    assert (set(reading.cards), reading.warnings) == (CARDS, [])


def test_a_sheet_named_for_its_part_needs_no_header_and_says_so():
    numbered = ([[n, *row] for n, row in enumerate(rows[1:])] for rows in ALONE)
    reading = read(as_xlsx(*numbered, names=NAMES), "affinity")
    assert set(reading.cards) == CARDS
    assert {(w.values["sheet"], w.code) for w in reading.warnings} == {
        (name, code) for name in NAMES for code in ("headerless_sheet", "no_heading")
    }


def test_a_note_on_one_of_several_sheets_names_it():
    first, second, third = WITH_PARTS
    (error,) = errors_of(as_xlsx(first, with_cell(second, 4, "text", ""), third), "affinity")
    assert str(error) == "row 4, text: Sheet “Sheet2”: This row has no text."
    (warning,) = read(as_xlsx(first, second, [*third, first[1]]), "affinity").warnings
    assert warning.message == "Sheet “Sheet3”: This card repeats row 2 (Sheet1), and was dropped."


def test_sheets_past_a_whole_deck_are_named_and_cannot_spoil_it():
    reading = read(as_xlsx(RIDDLES, with_cell(RIDDLES, 2, "solution", ""), [["To do"]], []))
    assert reading.cards == read(as_csv(RIDDLES)).cards
    assert [warning.message for warning in reading.warnings] == [
        "Sheet “Sheet2” has cards too, but only “Sheet1” was read.",
        "Sheet “Sheet3” has no cards under a header, and was not read.",
    ]


def test_a_sheet_of_notes_may_have_the_name_of_a_part():
    data = as_xlsx([["Fill in the next sheet"]], SENTENCES, names=["Start", "Cards"])
    assert set(read(data, "affinity").cards) == CARDS


def test_a_hidden_sheet_comes_last_and_never_makes_up_the_numbers():
    reading = read(as_xlsx(with_cell(RIDDLES, 2, "hint", "old"), RIDDLES, hidden=[1]))
    assert reading.cards == read(as_csv(RIDDLES)).cards
    assert [w.values for w in reading.warnings] == [{"unread": "Sheet1", "read": "Sheet2"}]
    unread, shortage = errors_of(as_xlsx(*WITH_PARTS, hidden=[3]), "affinity")
    assert (unread.values["unread"], shortage.values["column"]) == ("Sheet3", "end")


@pytest.mark.parametrize("save", [as_xlsx, as_ods])
def test_a_missing_column_is_still_named(save):
    (error,) = errors_of(save([row[:2] for row in SENTENCES]), "affinity")
    assert error.message == "The header has no end column."
