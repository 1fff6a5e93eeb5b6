"""A recap as a CSV file that opens cleanly in a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence

from flask import Response

from gamenight.games.game import CsvRow
from gamenight.sessions.words import word
from gamenight_api.replies import CSV

_FORMULA_STARTS = ("=", "+", "-", "@")


def download(
    name: str, columns: Sequence[str], rows: Iterable[CsvRow], language: str | None
) -> Response:
    response = Response(as_csv(columns, rows, language).encode("utf-8-sig"), mimetype=CSV)
    response.headers["Content-Disposition"] = f'attachment; filename="{name}-recap.csv"'
    return response


def as_csv(columns: Sequence[str], rows: Iterable[CsvRow], language: str | None = None) -> str:
    text = io.StringIO()
    # Texts are quoted, or a spreadsheet that splits on semicolons could find a formula in one.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    csv.writer(text).writerow(word(column, language or "en") for column in columns)
    writer.writerows([_inert(row.get(column, "")) for column in columns] for row in rows)
    return text.getvalue()


def _inert(cell: str | int) -> str | int:
    """A leading apostrophe makes a spreadsheet take the cell as text."""
    if isinstance(cell, int):
        return cell
    starts = unicodedata.normalize("NFKC", cell).lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if starts else cell
