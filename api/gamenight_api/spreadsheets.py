"""A recap or a deck as a CSV file that opens cleanly in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from flask import Response
from werkzeug.utils import secure_filename

from gamenight.decks.files.formulas import inert
from gamenight.games.game import CsvRow
from gamenight.languages import word
from gamenight_api.replies import CSV


def download(
    name: str, columns: Sequence[str], rows: Iterable[CsvRow], language: str | None = None
) -> Response:
    response = Response(as_csv(columns, rows, language).encode("utf-8-sig"), mimetype=CSV)
    disposition = f'attachment; filename="{secure_filename(name) or "download"}.csv"'
    if secure_filename(name) != name:
        disposition += f"; filename*=UTF-8''{quote(name, safe='')}.csv"
    response.headers["Content-Disposition"] = disposition
    return response


def as_csv(columns: Sequence[str], rows: Iterable[CsvRow], language: str | None = None) -> str:
    text = io.StringIO()
    # Texts are quoted, or a spreadsheet that splits on semicolons could find a formula in one.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    csv.writer(text).writerow(word(column, language or "en") for column in columns)
    writer.writerows([_inert(row.get(column, "")) for column in columns] for row in rows)
    return text.getvalue()


def _inert(cell: str | int) -> str | int:
    return cell if isinstance(cell, int) else inert(cell)
