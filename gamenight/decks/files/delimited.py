"""CSV, TSV and Markdown tables.

The csv module either refuses or drops the quotes of a typed cell such as `"Boo" said the ghost`,
and lets one unclosed quote swallow the rows below, so cells are matched here.
"""

import re
from collections.abc import Iterator

from gamenight.decks.files.sheet import MAX_COLUMNS, Line, Sheet
from gamenight.games.deck_format import remark

SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_MARKDOWN_CELL = r"(?:[^|\\\n]++|\\\|?)*+"
_MARKDOWN_BREAK = re.compile(r"<br ?/?>")
_UNCLOSED = remark("unclosed_quote", "This cell opens a quote and never closes it.")


def sheets(text: str) -> list[Sheet]:
    """The text cut at each separator in turn: the right one is the one that shows a header."""
    separators = SEPARATORS
    if declared := _SEPARATOR_LINE.match(text):
        # Excel hides this line, so it does not count as a row.
        separators, text = declared[1] + separators, text[declared.end() :]
    return [Sheet(_lines(text + "\n", each), separator=each) for each in dict.fromkeys(separators)]


def _lines(text: str, separator: str) -> Iterator[Line]:
    sep = re.escape(separator)
    empty_rows = re.compile(rf'(?:(?:[ \t{sep}]++|""(?=[{sep}\n]))*+\n)*+')
    plain = _MARKDOWN_CELL if separator == "|" else rf"[^{sep}\n]*+"
    cell = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|({plain}))([{sep}\n])')
    position = number = 0
    while (start := _end_of(empty_rows, text, position)) < len(text):
        number += text.count("\n", position, start) + 1
        cells: list[str] = []
        faults = {}
        for match in cell.finditer(text, start):
            in_quotes, bare, end = match.groups()
            if bare and bare.lstrip().startswith('"') and bare.count('"') % 2:
                faults[len(cells)] = _UNCLOSED
            if bare and separator == "|":
                bare = _MARKDOWN_BREAK.sub("\n", bare.replace("\\|", "|"))
            cells.append(bare if in_quotes is None else in_quotes.replace('""', '"'))
            if end == "\n" or len(cells) == MAX_COLUMNS:
                position = text.index("\n", match.end() - 1) + 1
                if end != "\n":
                    beyond = text[match.end() : position].lstrip(f'{separator} \t"')
                    cells.append(beyond.partition(separator)[0])
                break
        yield Line(number, cells, faults)


def _end_of(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position
