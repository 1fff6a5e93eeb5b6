"""XLSX and ODS."""

import datetime
import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from gamenight.decks.refusal import KINDS, InvalidDeck
from gamenight.decks.sheet import MAX_COLUMNS, Converted, Line, Sheet

MAX_UNZIPPED_BYTES = 20 * 1024 * 1024

_ZIP = b"PK\x03\x04"
# Holds an XLS workbook, or an XLSX one that has a password.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}


def is_workbook(data: bytes) -> bool:
    """Whether the file starts as workbooks do."""
    return data.startswith((_ZIP, _COMPOUND_FILE))


def sheets(data: bytes) -> list[Sheet]:
    """The workbook's sheets, hidden ones last."""
    with _refusing_damage():
        if data.startswith(_ZIP):
            _check_archive(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    found = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    found.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    return [Sheet(_lines(book, sheet.name), sheet.name) for sheet in found]


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (InvalidDeck, MemoryError, GeneratorExit, KeyboardInterrupt):
        raise
    except PasswordError:
        raise InvalidDeck.because("This workbook has a password. Save it without one.") from None
    # A damaged archive raises errors of many kinds, and a panic in calamine is no Exception.
    except BaseException as error:
        raise InvalidDeck.because(f"This file is damaged, or is not a workbook. {KINDS}") from error


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED_BYTES:
            limit = f"{MAX_UNZIPPED_BYTES >> 20} MB"
            raise InvalidDeck.because(
                f"This workbook unzips to more than {limit}. Copy the cards to a new one."
            )
        if _WORKBOOK_PARTS.isdisjoint(archive.namelist()):
            raise InvalidDeck.because(f"This is a document or an archive, not a workbook. {KINDS}")
        # A part that is longer than it claims fails its checksum.
        if damaged := archive.testzip():
            raise zipfile.BadZipFile(damaged)


def _lines(book: CalamineWorkbook, name: str) -> Iterator[Line]:
    with _refusing_damage():
        sheet = book.get_sheet_by_name(name)
        if sheet.start is None:
            return
        for number, values in enumerate(sheet.iter_rows(), start=1):
            if values.count("") < len(values):
                yield Line(number, [_as_typed(value) for value in values[:MAX_COLUMNS]])


def _as_typed(value: object) -> str:
    match value:
        case bool():
            return str(value).upper()
        case float() if value.is_integer():
            return str(int(value))
        case float():
            return Converted(f"{value:.15g}")
        case datetime.date() | datetime.time() | datetime.timedelta():
            return Converted(value)
    return str(value)
