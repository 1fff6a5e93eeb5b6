"""An ordinary file, however it was saved, reads like a clean one."""

import csv
import datetime
import json
import unicodedata
from importlib.resources import files

import msgspec
import pytest

from gamenight.decks.catalog import builtin_decks
from tests.decks.saving import (
    GRIDS,
    RIDDLES,
    SENTENCES,
    WRITERS,
    as_csv,
    as_json,
    as_ods,
    as_xlsx,
    each,
    edited,
    places,
    read,
    unzipped,
    with_cell,
    zipped,
)

CLEAN = read(as_csv(RIDDLES))
HEADER, *BODY = RIDDLES
FRENCH = ["Partie 1", "Partie 2", "Partie 3", "Réponse", "Variantes", "Indice"]
WINDOWS_WORDS = """voilà château façade café crème crêpe Zoë maître naïve rôle où flûte über À
Éclair Ça œuvre Œdipus Cæsar piñata Straße cat’s “boo boo” wait… this–that 5€ «boo boo» 20°"""


def every_cell(change):
    return [[change(cell) for cell in row] for row in RIDDLES]


def as_markdown(rows, rule):
    header, *body = ([cell.replace("|", "\\|") for cell in row] for row in rows)
    return "".join(f"| {' | '.join(r)} |\n" for r in (header, [rule] * len(header), *body)).encode()


def repacked(old, new):
    """With a piece of each part's name replaced. The parts' links to each other keep "/"."""
    parts = unzipped(as_xlsx(RIDDLES))
    link = new.replace("\\", "/").encode()
    return zipped(
        {
            name.replace(old, new): xml.replace(old.encode(), link) if ".rels" in name else xml
            for name, xml in parts.items()
        }
    )


LAYOUTS = {
    "empty rows": [[], HEADER, [""] * 6, BODY[0], [], [" ", "\xa0"], *BODY[1:], [""] * 6],
    "empty first columns": [["", "", *row] for row in RIDDLES],
    "an empty extra column": [[*HEADER, "notes"], *([*row, " "] for row in BODY)],
    "another order": [row[::-1] for row in RIDDLES],
    "loud headers": [[" PART 1", "Part_2", "part-3 ", "Solution:", "Also Accept", "HINT"], *BODY],
    "remark in a header": [[*HEADER[:5], "Hint (optional)"], *BODY],
    "French": [FRENCH, *BODY],
    "other headings": [[*HEADER[:4], "Alternative answers", "Clue"], *BODY],
    "header repeated": [HEADER, BODY[0], HEADER, *BODY[1:]],
    "header repeated in French": [HEADER, BODY[0], FRENCH, *BODY[1:]],
    "a second table in another order": [HEADER, BODY[0], *(r[::-1] for r in (HEADER, *BODY[1:]))],
    "a rule under the header": [HEADER, ["---"] * 6, *BODY],
    "other answers on lines": with_cell(RIDDLES, 3, "also_accept", "A\n\nB\n"),
    "padded cells": every_cell(lambda cell: f" {cell}\xa0"),
    "doubled spaces": every_cell(lambda cell: cell.replace(" ", "  ")),
    "no-break spaces": every_cell(lambda cell: cell.replace(" ", "\xa0")),
    "line breaks in cells": every_cell(lambda cell: cell.replace(" ", "\n")),
    "invisible characters": every_cell(lambda cell: f"\u200b{cell}\ufeff"),
    "decomposed accents": every_cell(lambda cell: unicodedata.normalize("NFD", cell)),
}
FILES = {
    "every cell quoted": as_csv(RIDDLES, quoting=csv.QUOTE_ALL),
    "sep line": b"sep=;\r\n" + as_csv(RIDDLES, ";"),
    "sep line after a mark": b"\xef\xbb\xbfsep=^\n" + as_csv(RIDDLES, "^"),
    "no last line end": as_csv(RIDDLES).rstrip(),
    "trailing zeros": as_csv(RIDDLES) + bytes(400),
    "end-of-file byte": as_csv(RIDDLES) + b"\x1a",
    "doubled carriage returns": as_csv(RIDDLES, line_end="\r\r\n"),
    "spaces around quotes": as_csv(RIDDLES, quoting=csv.QUOTE_ALL).replace(b'","', b'" , "'),
    "tabs and no quoting": "\n".join(map("\t".join, RIDDLES)).encode(),
    "code fence": b"```csv\n" + as_csv(RIDDLES) + b"```\n",
    "JSON in a code fence": b"```json\n" + as_json(RIDDLES) + b"\n```",
    "text formula": as_csv(with_cell(RIDDLES, 4, "hint", '="1984"')),
    "later XLSX sheet": as_xlsx([], RIDDLES),
    "later ODS sheet": as_ods([[]], RIDDLES),
    "Markdown": as_markdown(RIDDLES, "---"),
    "aligned Markdown": as_markdown([[f"**{name}**" for name in HEADER], *BODY], ":-:"),
    "Markdown with line breaks": as_markdown(RIDDLES, "-").replace(b"\\|", b"<br>"),
    "backslashes in a workbook's parts": repacked("/", "\\"),
    "a workbook's parts at the root": repacked("xl/", ""),
    "printed JSON": msgspec.json.encode(CLEAN),
    "JSON in UTF-16": as_json(RIDDLES).decode().encode("utf-16"),
    "JSON with nulls": as_json(every_cell(lambda cell: cell or None)),
}


def test_a_clean_file_gives_its_riddles_in_order():
    assert [[*c.parts, c.solution, "|".join(c.also_accept), c.hint] for c in CLEAN.cards] == BODY
    assert [card.also_accept for card in CLEAN.cards] == [(), ("A", "B"), ("Été",)]
    assert {card.side for card in CLEAN.cards} == {"a"}
    assert CLEAN.warnings == []


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_separators_encodings_and_line_ends_do_not_count(encoding, separator, line_end):
    assert read(as_csv(RIDDLES, separator, encoding, line_end)) == CLEAN


@each(GRIDS)
@each(LAYOUTS, "rows")
def test_the_layout_of_a_sheet_does_not_count(save, rows):
    assert read(save(rows)) == CLEAN


@each(FILES, "data")
def test_the_habits_of_a_program_do_not_count(data):
    assert read(data) == CLEAN


@pytest.mark.parametrize(
    ("encoding", "texts"),
    [
        ("mac_roman", ["Le zèbre", "goûte", "une crêpe flambée"]),
        ("cp850", ["Le zèbre", "goûte", "une crêpe flambée"]),
        ("cp1250", ["Wesoły słoń", "wciąż śledzi", "żółtą łódź"]),
        ("cp1251", ["Старый добрый пират", "тихо ждёт", "последний поезд"]),
    ],
)
def test_another_code_page_is_read_with_a_warning(encoding, texts):
    rows = [SENTENCES[0], *([f"{text} {n}" for text in texts] for n in range(12))]
    reading = read(as_csv(rows, encoding=encoding), "affinity")
    assert reading.cards == read(as_csv(rows), "affinity").cards
    assert ["CSV UTF-8" in warning.message for warning in reading.warnings] == [True]


def sentences(language):
    """The smallest deck of real words, which are what tells a code page."""
    cards = builtin_decks()[f"affinity-{language}"].cards
    parts = ([card.text for card in cards if card.part == part] for part in SENTENCES[0])
    plain = ([text for text in texts if language != "en" or text.isascii()] for texts in parts)
    return [SENTENCES[0], *map(list, zip(*plain, strict=False))][:13]


@pytest.mark.parametrize("word", WINDOWS_WORDS.split())
def test_a_single_windows_letter_is_not_taken_for_another_code_page(word):
    rows = with_cell(sentences("en"), 2, "beginning", f"The {word} next door")
    assert read(as_csv(rows, encoding="cp1252"), "affinity").cards[0].text == rows[1][0]


@pytest.mark.parametrize("text", ["with Tom+Caroline", "+Gandalfs-", "~{<:Ky2;S{#,NpJ)l6HK!#~}"])
def test_plain_ascii_is_never_read_as_an_escaped_script(text):
    rows = with_cell(sentences("en"), 2, "beginning", text)
    assert read(as_csv(rows), "affinity").cards[0].text == text


def test_an_older_byte_in_a_utf_8_file_garbles_no_card_in_silence():
    warnings = read(as_csv(RIDDLES).replace("è".encode(), b"\xe8")).warnings
    assert {warning.code for warning in warnings} == {"garbled"}
    assert (2, "solution") in places(warnings)


@pytest.mark.parametrize("save", [as_xlsx, as_ods, as_json])
@pytest.mark.parametrize("number", [1984, 1984.0])
def test_a_number_stays_as_typed(save, number):
    assert read(save(with_cell(RIDDLES, 4, "hint", number))) == CLEAN


@pytest.mark.parametrize(
    ("value", "text"), [(datetime.date(2031, 7, 14), "2031-07-14"), (3.14, "3.14")]
)
def test_a_cell_whose_typing_is_lost_is_read_with_a_warning(value, text):
    reading = read(as_xlsx(with_cell(RIDDLES, 4, "hint", value)))
    assert (reading.cards[2].hint, places(reading.warnings)) == (text, [(4, "hint")])


def test_a_number_that_may_have_lost_its_unit_is_read_with_a_warning():
    rows = with_cell(RIDDLES, 4, "hint", 1)
    xlsx = edited(as_xlsx(rows), b'<xf numFmtId="0"', b'<xf numFmtId="9"')
    ods = edited(as_ods(rows), b'"float"', b'"percentage"')
    assert places(read(xlsx).warnings) == places(read(ods).warnings) == [(4, "hint")]


@each(WRITERS)
@pytest.mark.parametrize(
    "text", ["007", "N/A", "null", "=1+1", "<b>&amp;", "Quoi\u202f?", "👩‍🚀 שלום"]
)
def test_a_text_stays_text(save, text):
    assert read(save(with_cell(RIDDLES, 2, "hint", text))).cards[0].hint == text


def test_a_typed_cell_keeps_its_quotes():
    data = as_csv(RIDDLES).replace(b"Mary had", b'"Mary" had')
    assert read(data).cards[1].parts[0] == '"Mary" had…'


@each(WRITERS)
def test_affinity_takes_a_card_a_row_or_a_column_a_part_of_any_length(save):
    columns = [["Début", "Milieu", "Fin"], *SENTENCES[1:], ["", "", "la lune"]]
    cards = [
        [part, text] for row in columns[1:] for part, text in zip(columns[0], row, strict=True)
    ]
    reading = read(save(columns), "affinity")
    assert reading == read(save([["Partie", "Texte"], *(c for c in cards if c[1])]), "affinity")
    assert [(card.part, card.text) for card in reading.cards[-3:]] == [
        ("middle", "goûte 12 fois"),
        ("end", "12 crêpes, flambées"),
        ("end", "la lune"),
    ]


def test_json_cards_may_spell_their_keys_differently():
    cards = json.loads(as_json(RIDDLES))
    cards[1]["Indice"] = cards[1].pop("hint")
    assert read(json.dumps(cards).encode()) == CLEAN


def test_a_cards_id_is_fixed_by_its_words_alone():
    assert [card.id for card in CLEAN.cards] == ["v43ky7", "p27uoy", "eyfcuo"]
    assert read(as_csv([HEADER, *BODY[::-1]])).cards == CLEAN.cards[::-1]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(("game", "count"), [("affinity", 36), ("aficionado", 3)])
def test_an_untouched_template_imports(game, count, language):
    template = files("gamenight_dashboard") / f"static/templates/{game}-{language}.csv"
    reading = read(template.read_bytes(), game)
    assert (len(reading.cards), reading.warnings) == (count, [])
    if game == "aficionado":
        assert reading.cards[0].hint
        assert len(reading.cards[0].also_accept) == 2
