"""Affinity's optional columns, which rate a card for bots."""

import json

import msgspec
import pytest

from gamenight.games.affinity.cards import Cards
from tests.decks.saving import (
    SENTENCES,
    WRITERS,
    as_csv,
    as_json,
    as_xlsx,
    codes,
    each,
    edited,
    places,
    read,
    with_cell,
)

PARTS = SENTENCES[0]
PLAIN = [["part", "text"], *([part, f"Card {n}"] for part in PARTS for n in range(12))]
RATED = [
    [*PLAIN[0], "beautiful", "fun", "creepy", "sad"],
    *([*row, 0, 1, 2, 3] for row in PLAIN[1:]),
]
FEELINGS = {"beautiful": 0, "fun": 1, "creepy": 2, "sad": 3}


def deck(rows, save=as_csv):
    return read(save(rows), "affinity")


def faces(reading):
    return [(card.id, card.part, card.text) for card in reading.cards]


@each(WRITERS)
def test_feelings_are_read_from_every_kind_of_file_and_change_no_card(save):
    reading = deck(with_cell(RATED, 2, "creepy", ""), save)
    first, *others = (card.feelings for card in reading.cards)
    assert (first, others) == ({"beautiful": 0, "fun": 1, "sad": 3}, [FEELINGS] * 35)
    assert faces(reading) == faces(deck(PLAIN))
    assert reading.warnings == []


@each(WRITERS)
@pytest.mark.parametrize("two", [2.0, "2.0", "2,00", "2 ", "2\xa0", '="2"'])
def test_a_whole_number_may_be_spelt_as_a_spreadsheet_does(save, two):
    assert deck(with_cell(RATED, 2, "creepy", two), save) == deck(RATED)


def test_a_price_elsewhere_in_the_workbook_casts_no_doubt_on_its_feelings():
    priced = edited(as_xlsx(RATED), b'<xf numFmtId="0"', b'<xf numFmtId="5"')
    assert read(priced, "affinity") == deck(RATED)


@each(WRITERS)
def test_the_headings_may_be_in_french(save):
    header = ["Partie", "Texte", "BEAU", "Drôle (0 à 3)", "Glauque", "triste"]
    assert deck([header, *RATED[1:]], save) == deck(RATED)


def test_the_cards_that_we_print_are_read_back_with_their_feelings():
    reading = deck(with_cell(RATED, 2, "fun", ""))
    assert read(msgspec.json.encode({"cards": reading.cards}), "affinity") == reading


def test_a_row_may_stop_short_of_its_feelings():
    reading = deck([*RATED, ["end", "Another", 3]])
    assert (reading.cards[-1].feelings, reading.warnings) == ({"beautiful": 3}, [])


@each(WRITERS)
@pytest.mark.parametrize("bad", [4, -1, 1.5, 10, "yes", "#N/A ", "x" * 300, "\ufffd"])
def test_a_bad_feeling_is_left_out_with_a_warning(save, bad):
    reading = deck(with_cell(RATED, 5, "sad", bad), save)
    assert reading.cards[3].feelings == {"beautiful": 0, "fun": 1, "creepy": 2}
    assert places(reading.warnings) == [(4 if save is as_json else 5, "sad")]


def test_a_column_of_the_authors_own_is_warned_of_once():
    reading = deck([[*PLAIN[0], "Fun"], *([*row, "very"] for row in PLAIN[1:])])
    assert reading.cards == deck(PLAIN).cards
    assert list(map(str, reading.warnings)) == [
        "row 2, fun: “very” is not a feeling, and was not read. Write 0, 1, 2 or 3. "
        "Rows: 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13… 37."
    ]


def test_an_open_quote_in_a_feeling_refuses_nothing():
    reading = read(as_csv(RATED) + b'end,Another,"so so', "affinity")
    assert codes(reading.warnings) == [(38, "not_a_feeling")]


@pytest.mark.parametrize("value", [[1], {"votes": 2}, True])
def test_nor_does_a_json_value_of_another_kind(value):
    cards = json.loads(as_json(RATED))
    cards[0]["fun"] = value
    assert places(read(json.dumps(cards).encode(), "affinity").warnings) == [(1, "fun")]


@each(WRITERS)
def test_of_two_columns_for_an_emotion_the_first_is_read(save):
    reading = deck([[*RATED[0], "Sad (Ana)"], *([*row, 0] for row in RATED[1:])], save)
    assert reading.cards == deck(RATED).cards
    assert [warning.values for warning in reading.warnings] == [{"heading": "Sad (Ana)"}]


def test_a_row_of_totals_is_no_card():
    reading = deck([*RATED, ["", "", "", 36, 72]])
    assert reading.cards == deck(RATED).cards
    assert list(map(str, reading.warnings)) == [
        "row 38, fun: “36” is in a row with no card, and was not read."
    ]


def test_a_second_header_says_where_the_feelings_are_below_it():
    reading = deck([*RATED, ["part", "text", "sad"], ["end", "Another", 1]])
    assert reading.cards[-1].feelings == {"sad": 1}


@pytest.mark.parametrize("unfelt", ["", 0])
def test_bots_need_a_feeling_on_half_of_each_part(unfelt):
    def without(count):
        return deck([*RATED[:-count], *([*row, *[unfelt] * 4] for row in PLAIN[-count:])])

    assert (Cards(without(6).cards).suits_bots, without(6).warnings) == (True, [])
    assert not Cards(without(7).cards).suits_bots
    assert list(map(str, without(7).warnings)) == [
        "Bots need a feeling above 0 on 6 end cards, and this deck has 5."
    ]


def test_a_deck_that_rates_nothing_is_not_nagged():
    reading = deck([RATED[0], *PLAIN[1:]])
    assert (Cards(reading.cards).suits_bots, reading.warnings) == (False, [])


@each(WRITERS)
def test_feelings_beside_a_column_for_each_part_are_warned_of(save):
    reading = deck([[*PARTS, "sad"], *([*row, 2] for row in SENTENCES[1:])], save)
    assert reading.cards == deck(SENTENCES).cards
    assert [(note.column, note.code) for note in reading.warnings] == [("sad", "unread_feelings")]


def test_on_a_sheet_named_for_its_part_an_emotion_is_no_heading():
    sheet = [["fun"], *([f"Card {n}"] for n in range(11))]
    cards = read(as_xlsx(sheet, sheet, sheet, names=PARTS), "affinity").cards
    assert [card.text for card in cards].count("fun") == 3
