"""A bad file is refused whole, with every problem by row and column."""

import gzip

import pytest

from gamenight.decks.checks import MAX_CARDS
from gamenight.decks.intake import MAX_FILE_BYTES
from tests.decks.saving import (
    GRIDS,
    RIDDLES,
    SENTENCES,
    as_csv,
    as_json,
    as_ods,
    as_xlsx,
    each,
    edited,
    errors_of,
    places,
    read,
    unzipped,
    with_cell,
    zipped,
)


def locked_ods():
    parts = unzipped(as_ods(RIDDLES)) | {"content.xml": bytes(range(256))}
    entry = b'manifest:full-path="content.xml" manifest:media-type="text/xml"'
    locked = entry + b"><manifest:encryption-data></manifest:encryption-data></manifest:file-entry>"
    return edited(zipped(parts), entry + b"/>", locked)


COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".ljust(512, b"\0")
TWO_GAPS = with_cell(with_cell(RIDDLES, 2, "solution", ""), 4, "part1", " ")
WRONG_FILES = {
    "empty": (b"", "empty"),
    "only a mark": (b"\xef\xbb\xbf\r\n", "empty"),
    "only a header": (as_csv(RIDDLES[:1]), "no cards"),
    "no header": (as_csv(RIDDLES[1:]), "part1, part2, part3, solution"),
    "the other game": (as_xlsx(SENTENCES), "part1, part2, part3, solution"),
    "two riddles": (as_csv(RIDDLES[:3]), "at least 3 different riddles, and this one has 2"),
    "PDF": (b"%PDF-1.7\n", "a PDF"),
    "picture": (b"\x89PNG\r\n\x1a\n", "a picture"),
    "gzip": (gzip.compress(as_csv(RIDDLES)), "an archive"),
    "binary": (bytes(range(256)) * 9, "neither text nor a workbook"),
    "Word": (zipped({"word/document.xml": "<w/>"}), "not a workbook"),
    "XLSX with a password": (COMPOUND_FILE + "EncryptedPackage".encode("utf-16-le"), "password"),
    "ODS with a password": (locked_ods(), "password"),
    "half an XLS": (COMPOUND_FILE, "damaged"),
    "half a workbook": (as_xlsx(RIDDLES)[:2000], "damaged"),
    "half a UTF-16 letter": (as_csv(RIDDLES, encoding="utf-16")[:-1], "UTF-16 is damaged"),
    "half a JSON file": (as_json(RIDDLES)[:-1], "broken at line 1"),
    "JSON with a comment": (b"// Mine\n" + as_json(RIDDLES), "JSON is broken at line 1"),
    "other JSON": (b'{"deck": 1}', "list of objects"),
    "deep JSON": (b"[" * 100_000, "nested too deeply"),
    "too large": (as_csv(RIDDLES).ljust(MAX_FILE_BYTES + 1), "larger than 2 MB"),
    "too many rows": (as_csv(RIDDLES[:1]) + b"x\n" * 10_001, "more than 10,000 rows"),
}


@each(WRONG_FILES, ("data", "cause"))
def test_a_file_that_is_no_deck_is_refused_with_its_cause(data, cause):
    (error,) = errors_of(data)
    assert cause in error.message


@each(GRIDS)
def test_rows_count_as_a_spreadsheet_shows_them(save):
    rows = with_cell(TWO_GAPS, 3, "hint", "two\nlines")
    data = save([[], [], ["Title"], *rows[:2], [], *rows[2:]])
    assert places(errors_of(data)) == [(5, "solution"), (8, "part1")]


def test_the_sep_line_is_no_row_and_json_counts_its_cards():
    assert places(errors_of(b"sep=,\n" + as_csv(TWO_GAPS))) == [(2, "solution"), (4, "part1")]
    assert places(errors_of(as_json(TWO_GAPS))) == [(1, "solution"), (3, "part1")]
    assert places(errors_of(b"[{}," + as_json(TWO_GAPS)[1:])) == [(2, "solution"), (4, "part1")]


def test_every_problem_of_a_row_is_listed():
    rows = [[*RIDDLES[0], "side"], ["", "b", "", "x" * 201, "", "\x07", "c"]]
    columns = {error.column for error in errors_of(as_csv(rows)) if error.row}
    assert columns == {"part1", "part3", "solution", "hint", "side"}


@pytest.mark.parametrize(
    ("column", "value", "cause"),
    [
        ("hint", "x" * 201, "201 characters"),
        ("also_accept", "a|" + "x" * 201, "201 characters"),
        ("also_accept", "a|" * 21, "21 texts"),
        ("hint", "caf\ufffd", "U+FFFD"),
        ("hint", "x" * 50 + "\ud800" * 200, "U+D800"),
        ("hint", "#NAME?", "formula"),
        ("hint", {"a": 1}, "not a text"),
        ("hint", ["a"], "not a text"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_bad_cell_is_named(column, value, cause):
    (error,) = errors_of(as_json(with_cell(RIDDLES, 3, column, value)))
    assert (error.row, error.column) == (2, column)
    assert cause in error.message


def test_each_text_may_have_200_characters():
    rows = with_cell(RIDDLES, 2, "also_accept", f"{'é' * 200}|{'x' * 200}")
    assert read(as_csv(rows)).cards[0].also_accept == ("é" * 200, "x" * 200)


def test_a_comma_outside_quotes_does_not_cut_a_text_short():
    data = as_csv(SENTENCES) + b"A cat,eats,fish, chips and peas\n"
    assert places(errors_of(data, "affinity")) == [(14, None)]


def test_an_unclosed_quote_does_not_swallow_the_rows_below():
    data = as_csv(TWO_GAPS).replace(b"Mary", b'"Mary')
    assert places(errors_of(data)) == [(2, "solution"), (3, "part1"), (4, "part1")]


def test_a_missing_or_doubled_column_is_named():
    assert places(errors_of(as_ods([row[:3] for row in RIDDLES]))) == [(1, "solution")]
    assert places(errors_of(as_csv([[*row, row[0]] for row in RIDDLES]))) == [(1, "part1")]


def test_an_unknown_part_is_named():
    (error,) = errors_of(b"part,text\nmidle,waits for\n", "affinity")
    assert str(error) == "row 2, part: “midle” is not a part. Write beginning, middle or end."


def test_affinity_needs_twelve_different_cards_of_each_part():
    rows = with_cell(SENTENCES, 3, "middle", SENTENCES[1][1])
    shortage, repeat = errors_of(as_csv(rows), "affinity")
    assert "12 different middle cards, and this one has 11" in shortage.message
    assert str(repeat) == "row 3, middle: This card repeats row 2, and was dropped."


@each(GRIDS)
@pytest.mark.parametrize("row", [2, 7, 13])
def test_a_blank_cell_that_leaves_a_part_short_is_named(save, row):
    rows = [*with_cell(SENTENCES, row, "middle", ""), ["One more", "", "to spare"]]
    assert places(errors_of(save(rows), "affinity")) == [(None, None), (row, "middle")]


def test_a_deck_holds_up_to_5000_cards():
    rows = [["part", "text"], *([n % 3 + 1, f"card {n}"] for n in range(MAX_CARDS + 1))]
    assert len({card.id for card in read(as_csv(rows[:-1]), "affinity").cards}) == 5000
    assert "5,001 cards" in errors_of(as_csv(rows), "affinity")[0].message


def test_a_file_refused_for_mixing_encodings_is_told_how_to_save_it():
    errors = errors_of(as_csv(RIDDLES) + "é,b,c,café\n".encode("cp1252"))
    assert "CSV UTF-8" in errors[0].message
