"""A recap or a deck as a CSV file that opens cleanly in a spreadsheet."""

import codecs
import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from urllib.parse import quote

from flask import Response
from werkzeug.utils import secure_filename

from gamenight.decks.files.formulas import inert
from gamenight.games.game import CsvRow
from gamenight.languages import word
from gamenight_api.replies import CSV, in_parts


def download(
    name: str, columns: Sequence[str], rows: Iterable[CsvRow], language: str | None = None
) -> Response:
    lines = (line.encode() for line in _lines(columns, rows, language))
    response = in_parts(chain([codecs.BOM_UTF8], lines), CSV)
    disposition = f'attachment; filename="{secure_filename(name) or "download"}.csv"'
    if secure_filename(name) != name:
        disposition += f"; filename*=UTF-8''{quote(name, safe='')}.csv"
    response.headers["Content-Disposition"] = disposition
    return response


def as_csv(columns: Sequence[str], rows: Iterable[CsvRow]) -> str:
    return "".join(_lines(columns, rows, None))


class _Echo:
    """`writerow` returns what its file's `write` does."""

    def write(self, line: str) -> str:
        return line


def _lines(columns: Sequence[str], rows: Iterable[CsvRow], language: str | None) -> Iterator[str]:
    yield csv.writer(_Echo()).writerow(word(column, language or "en") for column in columns)
    # Texts are quoted, or a spreadsheet that splits on semicolons could find a formula in one.
    writer = csv.writer(_Echo(), quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        yield writer.writerow([_inert(row.get(column, "")) for column in columns])


def _inert(cell: str | int) -> str | int:
    return cell if isinstance(cell, int) else inert(cell)
