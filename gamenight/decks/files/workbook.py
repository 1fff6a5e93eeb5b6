"""XLSX and ODS."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from gamenight.decks.files import merged_cells
from gamenight.decks.files.merged_cells import Merge
from gamenight.decks.files.sheet import MAX_COLUMNS, Converted, Line, Sheet
from gamenight.decks.refusal import KINDS, InvalidDeck
from gamenight.games.deck_format import Note, remark

MAX_UNZIPPED_BYTES = 20 * 1024 * 1024

_ZIP = b"PK\x03\x04"
# Holds an XLS workbook, or an XLSX one that has a password.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
# calamine gives 100% and 1 € as a bare 1, and does not say which cells have such a format.
_PARTS_WITH_FORMATS = {"xl/styles.xml", "content.xml"}
_UNIT_FORMAT = re.compile(
    r'numFmtId="([5-9]|10|4[24])"|formatCode="[^"]{0,80}[%$€£]|"(percentage|currency)"'.encode()
)
# calamine gives #N/A and its like as an empty cell.
_ERROR_CELL = re.compile(rb'<c r="([A-Z]{1,3})([0-9]{1,7})"[^<>]{0,80} t="e"')
_MOST_ERRORS_TOLD = 50


def is_workbook(data: bytes) -> bool:
    """Whether the file starts as workbooks do."""
    return data.startswith((_ZIP, _COMPOUND_FILE))


def sheets(data: bytes, warnings: list[Note]) -> list[Sheet]:
    """The workbook's sheets, hidden ones last."""
    with _refusing_damage():
        has_units = False
        merges: dict[str, list[Merge]] = {}
        if data.startswith(_ZIP):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                _check_archive(archive)
                parts = {
                    name: archive.read(name)
                    for name in _PARTS_WITH_FORMATS.intersection(archive.namelist())
                }
                has_units = any(map(_UNIT_FORMAT.search, parts.values()))
                warnings += islice(_formula_errors(archive), _MOST_ERRORS_TOLD)
                merges = merged_cells.in_ods(parts.pop("content.xml", b""))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    found = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    found.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    names = (sheet.name for sheet in found)
    return [Sheet(_lines(book, name, has_units, merges.get(name, [])), name) for name in names]


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (InvalidDeck, MemoryError, GeneratorExit, KeyboardInterrupt):
        raise
    except PasswordError:
        said = "This workbook has a password. Save it without one."
        raise InvalidDeck.because("password", said) from None
    # A damaged archive raises errors of many kinds, and a panic in calamine is no Exception.
    except BaseException as error:
        raise InvalidDeck.because(
            "damaged_workbook",
            "This file is a damaged workbook, or has too many cells, or is no workbook at all. "
            "Copy the cards to a new one, or save them as CSV.",
        ) from error


def _check_archive(archive: zipfile.ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED_BYTES:
        said = "This workbook unzips to more than {most} MB. Copy the cards to a new one."
        raise InvalidDeck.because("unzips_too_large", said, most=MAX_UNZIPPED_BYTES >> 20)
    if _WORKBOOK_PARTS.isdisjoint(archive.namelist()):
        raise InvalidDeck.because(
            "wrong_kind", f"This is a document or an archive, not a workbook. {KINDS}"
        )
    # A part that is longer than it claims fails its checksum.
    if damaged := archive.testzip():
        raise zipfile.BadZipFile(damaged)


def _formula_errors(archive: zipfile.ZipFile) -> Iterator[Note]:
    for part in archive.namelist():
        if part.startswith("xl/worksheets/"):
            for cell in _ERROR_CELL.finditer(archive.read(part)):
                name = (cell[1] + cell[2]).decode()
                said = "Cell {cell} holds a formula's error, and was read as empty."
                yield remark("failed_formula", said, cell=name).at(int(cell[2]))


def _lines(
    book: CalamineWorkbook, name: str, has_units: bool, ods_merges: list[Merge]
) -> Iterator[Line]:
    with _refusing_damage():
        sheet = book.get_sheet_by_name(name)
        if sheet.start is None:
            return
        merges = ods_merges or [
            Merge(column, top + 1, bottom + 1)
            for (top, column), (bottom, _) in sheet.merged_cell_ranges or ()
        ]
        lines = (
            Line(number, [_as_typed(value, has_units) for value in values[:MAX_COLUMNS]])
            for number, values in enumerate(sheet.iter_rows(), start=1)
            if values.count("") < len(values)
        )
        yield from merged_cells.filled(lines, merges, left=sheet.start[1])


def _as_typed(value: object, has_units: bool) -> str:
    match value:
        case str():
            return value
        case bool():
            return str(value).upper()
        case int() | float() if value % 1 == 0 and not has_units:
            return str(int(value))
        case int() | float():
            return Converted(f"{value:.15g}")
    return Converted(value)
