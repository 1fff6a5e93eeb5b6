"""Small files that ask a reader for a great deal."""

import struct

from tests.decks.saving import RIDDLES, as_csv, as_json, as_ods, as_xlsx, edited

MEGA = 1024 * 1024
CELL = '<row r="{1}"><c r="{0}{1}" t="inlineStr"><is><t>x</t></is></c></row>'
ODS_ROWS = (
    '<table:table-row table:number-rows-repeated="{}">'
    '<table:table-cell table:number-columns-repeated="{}" {}/></table:table-row>'
)
ODS_NUMBER = 'office:value-type="float" office:value="1"'


def xlsx_ending_in(rows):
    return edited(as_xlsx(RIDDLES), b"</sheetData>", f"{rows}</sheetData>".encode())


def ods_ending_in(rows):
    return edited(as_ods(RIDDLES), b"</table:table>", f"{rows}</table:table>".encode())


def zip_bomb():
    return xlsx_ending_in(" " * 21 * MEGA)


def zip_bomb_that_lies_about_its_size():
    bomb = zip_bomb()
    (size,) = struct.unpack_from("<I", bomb, bomb.rindex(b"xl/worksheets/sheet1.xml") - 22)
    return bomb.replace(struct.pack("<I", size), struct.pack("<I", 1000))


READABLE = {
    "a million empty XLSX rows claimed": lambda: edited(
        xlsx_ending_in('<row r="1048576"><c r="XFD1048576" s="0"/></row>'),
        b'ref="A1:F4"',
        b'ref="A1:XFD1048576"',
    ),
    "a million empty XLSX rows written": lambda: xlsx_ending_in("<row/>" * 1_000_000),
    "a million empty ODS rows": lambda: ods_ending_in(ODS_ROWS.format(1_048_000, 16_384, "")),
    "a million empty CSV rows": lambda: as_csv(RIDDLES) + b",\n" * 1_000_000,
    "a million empty CSV cells": lambda: as_csv(RIDDLES).rstrip() + b"," * 1_000_000,
    "half a million empty JSON cards": lambda: as_json(RIDDLES)[:-1] + b",{}" * 500_000 + b"]",
}
LONG_TEXT = f'office:value-type="string" office:string-value="{"é " * 500}"'
REFUSED = {
    "zip bomb": (zip_bomb, "unzips to more than 20 MB"),
    "zip bomb that lies about its size": (zip_bomb_that_lies_about_its_size, "damaged"),
    "a cell in the far corner": (
        lambda: xlsx_ending_in(CELL.format("XFD", 1_048_576)),
        "many cells",
    ),
    "a cell 500 MB away": (lambda: xlsx_ending_in(CELL.format("P", 1_000_000)), "stray cell"),
    "a billion repeated ODS cells": (
        lambda: ods_ending_in(ODS_ROWS.format(1_000_000, 1000, ODS_NUMBER)),
        "many cells",
    ),
    "one long text in every cell": (
        lambda: ods_ending_in(ODS_ROWS.format(9000, 6, LONG_TEXT)),
        "new one",
    ),
    "a million quotes": (lambda: as_csv(RIDDLES) + b'"' * 1_000_001, "never closes"),
}
