"""XLSX and ODS."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import PureWindowsPath

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from gamenight.decks.files import merged_cells
from gamenight.decks.files.merged_cells import Merge
from gamenight.decks.files.sheet import MAX_COLUMNS, Converted, Line, Sheet
from gamenight.decks.files.unread import within_reason
from gamenight.decks.refusal import KINDS, InvalidDeck
from gamenight.games.deck_format import Note, remark

MAX_UNZIPPED_BYTES = 20 * 1024 * 1024

_ZIP = b"PK\x03\x04"
# Holds an XLS workbook, or an XLSX one that has a password.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
# Given bytes and no file name, calamine takes a password for damage. XLSX and ODS mark one so.
_ENCRYPTED_PACKAGE = "EncryptedPackage".encode("utf-16-le")
_ENCRYPTED_PART = b":encryption-data"
_WORKBOOK_PARTS = {"workbook.xml", "workbook.bin", "content.xml"}
# calamine gives 100% and 1 € as a bare 1, and does not say which cells have such a format.
_UNIT_FORMAT = re.compile(
    r'numFmtId="([5-9]|10|4[24])"|formatCode="[^"]{0,80}[%$€£]|"(percentage|currency)"'.encode()
)
# calamine gives #N/A and its like as an empty cell.
_ERROR_CELL = re.compile(rb'<c r="([A-Z]{1,3})([0-9]{1,7})"[^<>]{0,80} t="e"')
# It does so too with a formula that was saved without its result, as scripts save them.
_UNWORKED_CELL = re.compile(
    rb'<c r="([A-Z]{1,3})([0-9]{1,7})"(?![^<>]{0,80} t=")[^<>]{0,80}>'
    rb"<f>[^<]*+</f>(?:<v ?/>|<v></v>)?</c>"
)


def is_workbook(data: bytes) -> bool:
    """Whether the file starts as workbooks do."""
    return data.startswith((_ZIP, _COMPOUND_FILE))


def sheets(data: bytes, warnings: list[Note]) -> list[Sheet]:
    """The workbook's sheets, hidden ones last."""
    with _refusing_damage():
        parts = _parts(data) if data.startswith(_ZIP) else {}
        book = _open(data, parts)
        content = parts.get("content.xml", b"")
        has_units = bool(_UNIT_FORMAT.search(content or parts.get("styles.xml", b"")))
        merges = merged_cells.in_ods(content)
        warnings += within_reason(note for part in parts.values() for note in _failed_cells(part))
    found = [
        Sheet(
            _lines(book, sheet.name, has_units, merges.get(sheet.name, [])),
            sheet.name,
            hidden=sheet.visible != SheetVisibleEnum.Visible,
        )
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet
    ]
    return sorted(found, key=lambda sheet: sheet.hidden)


def _open(data: bytes, parts: dict[str, bytes]) -> CalamineWorkbook:
    try:
        return CalamineWorkbook.from_filelike(io.BytesIO(data))
    except CalamineError:
        if _ENCRYPTED_PACKAGE in data or _ENCRYPTED_PART in parts.get("manifest.xml", b""):
            said = "This workbook has a password. Save it without one."
            raise InvalidDeck.because("password", said) from None
        if data.startswith(_ZIP) and _WORKBOOK_PARTS.isdisjoint(parts):
            said = f"This is a document or an archive, not a workbook. {KINDS}"
            raise InvalidDeck.because("wrong_kind", said) from None
        raise


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (InvalidDeck, MemoryError, GeneratorExit, KeyboardInterrupt):
        raise
    # A damaged archive raises errors of many kinds, and a panic in calamine is no Exception.
    except BaseException as error:
        raise InvalidDeck.because(
            "damaged_workbook",
            "This file is a damaged workbook, or has too many cells, or is no workbook at all. "
            "Copy the cards to a new one, or save them as CSV.",
        ) from error


def _parts(data: bytes) -> dict[str, bytes]:
    """By bare name, since programs differ on folders, slashes and case. The outermost wins."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED_BYTES:
            said = "This workbook unzips to more than {most} MB. Copy the cards to a new one."
            raise InvalidDeck.because("unzips_too_large", said, most=MAX_UNZIPPED_BYTES >> 20)
        # A part that is longer than it claims fails its checksum.
        if damaged := archive.testzip():
            raise zipfile.BadZipFile(damaged)
        paths = sorted(archive.namelist(), key=len, reverse=True)
        return {PureWindowsPath(path).name.lower(): archive.read(path) for path in paths}


def _failed_cells(part: bytes) -> Iterator[Note]:
    for cell in _ERROR_CELL.finditer(part):
        said = "Cell {cell} holds a formula's error, and was read as empty."
        yield remark("failed_formula", said, cell=(cell[1] + cell[2]).decode()).at(int(cell[2]))
    for cell in _UNWORKED_CELL.finditer(part):
        said = (
            "Cell {cell} holds a formula with no result, and was read as empty. "
            "Open the file in a spreadsheet, and save it again."
        )
        yield remark("unworked_formula", said, cell=(cell[1] + cell[2]).decode()).at(int(cell[2]))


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
            Line(number, [_as_typed(value, has_units) for value in _within_width(values)])
            for number, values in enumerate(sheet.iter_rows(), start=1)
            if values.count("") < len(values)
        )
        yield from merged_cells.filled(lines, merges, left=sheet.start[1])


def _within_width(values: Sequence[object]) -> Sequence[object]:
    if len(values) <= MAX_COLUMNS:
        return values
    return [*values[:MAX_COLUMNS], next((v for v in values[MAX_COLUMNS:] if v != ""), "")]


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
