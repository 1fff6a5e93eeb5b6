"""Small decks, and the ways that people save them."""

import csv
import io
import json
import zipfile

import openpyxl
import pytest
from odf import opendocument, table, text

from gamenight.decks.intake import read_deck
from gamenight.decks.refusal import InvalidDeck
from gamenight.games.registry import DECK_FORMATS

RIDDLES = [
    ["part1", "part2", "part3", "solution", "also_accept", "hint"],
    ["Le Corbeau et…", "Qui vole un œuf…", "Être…", "Le renard vole un bœuf à l’ouest.", "", "3 €"],
    ["Mary had…", "Time…", "Once…", "A little lamb flies, too; see?", "A|B", 'Say "baa"'],
    ["Le Lièvre et…", "La nuit…", "Déjà…", "La tortue porte conseil, vu.", "Été", "1984"],
]
SENTENCES = [
    ["beginning", "middle", "end"],
    *([f"Le zèbre n° {n}", f"goûte {n} fois", f"{n} crêpes, flambées"] for n in range(1, 13)),
]

# A cell that is merged with the one above it.
ABOVE = object()


def as_csv(rows, separator=",", encoding="utf-8", line_end="\r\n", **dialect):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator=line_end, **dialect).writerows(rows)
    return file.getvalue().encode(encoding)


def as_json(rows):
    return json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]]).encode()


def as_xlsx(*sheets, hidden=(), names=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, start=1):
        sheet = book.create_sheet(names[number - 1] if names else f"Sheet{number}")
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            sheet.append([None if value in ("", ABOVE) else value for value in row])
            for cell in sheet[sheet.max_row]:
                if cell.data_type == "f":
                    cell.data_type = "s"
        for (top, left), height in _merges(rows).items():
            sheet.merge_cells(None, top + 1, left + 1, top + height, left + 1)
    return _saved(book)


def as_ods(*sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for number, rows in enumerate(sheets, start=1):
        sheet = table.Table(name=f"Sheet{number}")
        book.spreadsheet.addElement(sheet)
        merges = _merges(rows)
        for top, values in enumerate(rows):
            row = table.TableRow()
            sheet.addElement(row)
            for left, value in enumerate(values or [""]):
                row.addElement(cell := _ods_cell(value))
                if (top, left) in merges:
                    cell.setAttribute("numberrowsspanned", merges[top, left])
    return _saved(book)


def _merges(rows):
    """The height of each merged cell, by its row and column."""
    heights, tops = {}, {}
    for number, row in enumerate(rows):
        for left, value in enumerate(row):
            if value is ABOVE:
                heights[tops[left], left] = number - tops[left] + 1
            else:
                tops[left] = number
    return heights


def _ods_cell(value):
    if value is ABOVE:
        return table.CoveredTableCell()
    if value == "":
        return table.TableCell()
    kind = (
        {"valuetype": "string"}
        if isinstance(value, str)
        else {"valuetype": "float", "value": value}
    )
    cell = table.TableCell(**kind)
    cell.addElement(text.P(text=str(value)))
    return cell


def _saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(workbook):
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edited(workbook, old, new):
    """The workbook with a piece of its XML replaced."""
    parts = unzipped(workbook)
    assert any(old in content for content in parts.values())
    return zipped({name: content.replace(old, new, 1) for name, content in parts.items()})


def with_cell(rows, row, column, value):
    """The rows with one cell changed. `row` counts as a spreadsheet does."""
    changed = [list(cells) for cells in rows]
    changed[row - 1][rows[0].index(column)] = value
    return changed


def read(data, game="aficionado"):
    return read_deck(data, DECK_FORMATS[game])


def errors_of(data, game="aficionado"):
    with pytest.raises(InvalidDeck) as refusal:
        read(data, game)
    return refusal.value.errors


def codes(notes):
    return [(note.row, note.code) for note in notes]


def places(notes):
    return [(note.row, note.column) for note in notes]


WRITERS = {
    "csv": as_csv,
    "semicolons": lambda rows: as_csv(rows, ";", "utf-8-sig"),
    "tsv": lambda rows: as_csv(rows, "\t", "utf-16"),
    "xlsx": as_xlsx,
    "ods": as_ods,
    "json": as_json,
}
GRIDS = {name: write for name, write in WRITERS.items() if name != "json"}


def each(cases, name="save"):
    """Runs a test for each value of a dict, under its key."""
    return pytest.mark.parametrize(name, cases.values(), ids=cases)
