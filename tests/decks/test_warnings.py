"""What is only a matter of taste is a warning."""

from tests.decks.saving import RIDDLES, SENTENCES, as_csv, as_xlsx, places, read, with_cell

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
