"""A cell that is merged down several rows reads as if it were typed in each."""

import pytest

from tests.decks.saving import (
    ABOVE,
    RIDDLES,
    SENTENCES,
    as_csv,
    as_ods,
    as_xlsx,
    each,
    edited,
    read,
)

WORKBOOKS = {"xlsx": as_xlsx, "ods": as_ods}
HEADER, *BODY = RIDDLES


def with_sides(*sides):
    rows = ([f"a{n}", f"b{n}", f"c{n}", "X y z.", side] for n, side in enumerate(sides))
    return [[*HEADER[:4], "side"], *rows]


def sides_in(workbook):
    return "".join(card.side for card in read(workbook).cards)


@each(WORKBOOKS)
@pytest.mark.parametrize("margin", [0, 2])
def test_a_merged_side_holds_for_its_rows_and_no_further(save, margin):
    rows = with_sides("b", ABOVE, ABOVE, "", "b", ABOVE, "a", ABOVE)
    rows = [*[[]] * margin, *([""] * margin + row for row in rows)]
    assert sides_in(save([["Read me"], [ABOVE]], rows)) == "bbbabbaa"


def test_empty_rows_and_columns_that_an_ods_counts_do_not_shift_a_merge():
    rows = [[], *(["", *row] for row in with_sides("b", ABOVE, ""))]
    ods = as_ods(rows)
    row = b"<table:table-row>"
    counted = edited(ods, row, b'<table:table-row table:number-rows-repeated="4"/>' + row)
    for _ in range(len(rows)):
        counted = edited(
            counted,
            b"<table:table-cell/>",
            b'<table:table-cell table:number-columns-repeated="3"/>',
        )
    assert sides_in(counted) == "bba"


@each(WORKBOOKS)
def test_a_merged_part_holds_for_all_its_cards(save):
    typed, merged = [["part", "text"]], [["part", "text"]]
    for part, *texts in zip(*SENTENCES, strict=True):
        typed += [[part, text] for text in texts]
        merged += [[part, texts[0]], *([ABOVE, text] for text in texts[1:]), [ABOVE, ""]]
    assert read(save(merged), "affinity") == read(as_csv(typed), "affinity")


@each(WORKBOOKS)
def test_a_header_that_is_two_rows_tall_is_no_card(save):
    tall = [[*HEADER, "Checked"], [*[ABOVE] * len(HEADER), "by"], *BODY]
    assert read(save(tall)) == read(as_csv(RIDDLES))
