"""What is only a matter of taste is a warning."""

import pytest

from tests.decks.saving import (
    RIDDLES,
    SENTENCES,
    as_csv,
    as_xlsx,
    codes,
    edited,
    places,
    read,
    with_cell,
)

ENDINGS = ["ending1", "ending2", "ending3", "by_sound"]


def riddles(count):
    rows = ([f"a{n}", f"b{n}", f"c{n}", "X y z.", "a", "x", "y", "z", ""] for n in range(count))
    return [[*RIDDLES[0][:4], "side", *ENDINGS], *rows]


def warned(rows, game="aficionado"):
    return places(read(as_csv(rows), game).warnings)


def test_a_repeated_card_is_dropped():
    reading = read(as_csv([*RIDDLES, [cell.upper() for cell in RIDDLES[2]]]))
    assert reading.cards == read(as_csv(RIDDLES)).cards
    assert list(map(str, reading.warnings)) == ["row 5: This card repeats row 3, and was dropped."]


def test_a_cue_appears_at_most_twice_a_side():
    twice = with_cell(riddles(9), 5, "part2", "A0…")
    thrice = with_cell(twice, 8, "part1", "a0")
    assert warned(twice) == []
    assert warned(thrice) == [(8, "part1")]
    assert warned(with_cell(thrice, 8, "side", "Side B")) == []


def test_a_saying_appears_once_a_card_wherever_it_is_cut():
    assert warned(with_cell(riddles(3), 4, "part3", "b0")) == [(4, "part3")]
    assert warned(with_cell(riddles(3), 4, "part3", "b0 y")) == [(4, "part3")]


def test_two_riddles_do_not_share_all_their_cues():
    rows = riddles(3)
    assert warned([*rows, [*rows[1][:4], "b", *rows[1][5:]]]) == [(5, None)]


def test_a_solution_is_its_endings_joined_unless_it_works_by_sound():
    rows = with_cell(riddles(3), 3, "solution", "X why z.")
    assert warned(rows) == [(3, "solution")]
    assert warned(with_cell(rows, 3, "by_sound", "yes")) == []
    assert warned(with_cell(riddles(3), 3, "ending2", "")) == [(3, "ending2")]


def test_a_side_left_empty_under_a_b_may_have_been_meant_as_b():
    rows = with_cell(with_cell(riddles(4), 3, "side", ""), 4, "side", "")
    assert warned(rows) == []
    assert warned(with_cell(rows, 2, "side", "b")) == [(3, "side")]


def test_no_card_names_an_emotion():
    assert warned(with_cell(SENTENCES, 2, "end", "un clown triste"), "affinity") == [(2, "end")]
    assert warned(with_cell(SENTENCES, 2, "end", "ma belle-mère"), "affinity") == []


def test_cards_differ_by_more_than_punctuation():
    rows = with_cell(SENTENCES, 3, "end", "1 crepes flambees!")
    assert warned(rows, "affinity") == [(3, "end")]


def test_a_card_that_a_formula_failed_to_make_does_not_vanish_in_silence():
    rows = [*SENTENCES, ["One more", "#N/A", "to spare"]]
    (warning,) = read(as_xlsx(rows), "affinity").warnings
    assert (warning.row, "B14" in warning.message) == (14, True)


def test_nor_does_a_formula_that_was_saved_without_its_result():
    data = as_xlsx(with_cell(RIDDLES, 3, "hint", 7))
    unworked = edited(data, b' t="n"><v>7</v>', b"><f>A2</f><v></v>")
    assert codes(read(unworked).warnings) == [(3, "unworked_formula")]
    assert read(edited(data, b"<v>7</v>", b"<f>3+4</f><v>7</v>")).warnings == []


def test_a_full_stop_belongs_only_at_the_end_of_a_sentence():
    rows = with_cell(SENTENCES, 2, "beginning", "Well...")
    for row, part in [(3, "beginning"), (5, "beginning"), (4, "middle"), (6, "end")]:
        rows = with_cell(rows, row, part, f"Card {row}.")
    warnings = read(as_csv(rows), "affinity").warnings
    assert [(w.column, w.values["rows"]) for w in warnings] == [
        ("beginning", "3, 5"),
        ("middle", "4"),
    ]


def test_a_blank_amid_a_column_is_named_though_there_are_cards_enough():
    rows = [*with_cell(SENTENCES, 4, "end", ""), ["", "", "la lune"]]
    assert warned(rows, "affinity") == [(4, "end")]


@pytest.mark.parametrize("text", ["the ogreÕs cafŽ", "Wesoły słoń".replace("ł", "³")])
def test_letters_of_another_code_page_are_garbled(text):
    assert codes(read(as_csv(with_cell(RIDDLES, 2, "hint", text))).warnings) == [(2, "garbled")]


@pytest.mark.parametrize(
    ("answers", "code"),
    [
        ("Le loup; Le chien", "one_answer"),
        ("Le loup / Le chien", "one_answer"),
        ("Le loup vole un bœuf à l’ouest, Le chien vole un bœuf à l’ouest", "one_answer"),
        ("Le loup vole\nun bœuf", "wrapped_answer"),
    ],
)
def test_other_answers_that_may_be_cut_otherwise_are_named(answers, code):
    rows = with_cell(RIDDLES, 2, "also_accept", answers)
    assert codes(read(as_csv(rows)).warnings) == [(2, code)]
