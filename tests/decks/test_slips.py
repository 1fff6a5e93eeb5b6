"""A slip in a typed CSV file moves no text in silence."""

import pytest

from tests.decks.saving import RIDDLES, SENTENCES, as_csv, codes, read


def warned(typed, rows=RIDDLES, game="aficionado"):
    return codes(read(as_csv(rows) + typed.encode(), game).warnings)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Ready, steady,All for,Better late,Go one than never.", ["cut_text"]),
        ("Ready,All for,Better late,Go one, than never.", ["cut_text"]),
        ("Ready,All for,Better late,Go 20,000 leagues.", ["cut_text"]),
        ("Ready, steady…, All for…, Better late…, Go one than never.", ["cue_for_a_solution"]),
        ("Ready…, All for…, Better late…, Go one than never…", []),
        ('"Ready, steady",All for,Better late,Go one than never.', []),
    ],
)
def test_a_comma_outside_quotes_shifts_no_cell_in_silence(typed, expected):
    assert warned(typed) == [(5, code) for code in expected]


@pytest.mark.parametrize(
    "typed",
    [
        'a,b,c,"Left open\nd,e,f,A nail of 2"',
        'a,b,c,"Left open\nd,A nail of 2",f,g',
        'a,"Left open,c,d\ne,A nail of 2",g,h',
        'a,b,c,d,"Left open\ne,f,g,h\ni,j,k,l,A nail of 2"',
    ],
)
def test_an_open_quote_swallows_no_row_in_silence(typed):
    assert (5, "swallowed_row") in warned(typed)


@pytest.mark.parametrize("typed", ['a,b,c,"One, two,\nthree"', 'a,b,c,d e f,"A, b\nC, d, e",hint'])
def test_commas_and_line_breaks_in_a_cell_are_no_swallowed_row(typed):
    assert warned(typed) == []


def test_a_row_with_another_separator_is_not_one_card_in_silence():
    assert warned("Un yak;salue;la mer", SENTENCES, "affinity") == [(14, "other_separator")]
    assert warned("Un yak; un vrai", SENTENCES, "affinity") == []


@pytest.mark.parametrize("typed", ["Bob, our boss", "Bob, our boss,,"])
def test_a_comma_in_the_last_card_of_the_longest_column_is_warned_of(typed):
    assert warned(typed, SENTENCES, "affinity") == [(14, "cut_text")]
