"""From the bytes of a text file to its text."""

import chardet

from gamenight.decks.refusal import KINDS, InvalidDeck
from gamenight.games.deck_format import Note, remark

# Unicode, and what Excel calls CSV.
_USUAL = ("utf-", "cp1252")


def decode(data: bytes, warnings: list[Note]) -> str:
    """The file's text, with one kind of line end."""
    found = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True, compat_names=False)
    if not (encoding := found["encoding"]):
        said = f"This file is neither text nor a workbook. {KINDS}"
        raise InvalidDeck.because("wrong_kind", said)
    if not encoding.startswith(_USUAL):
        said = (
            "The file does not say how it is encoded, and was read as {encoding}. "
            "If letters look wrong, save the file as “CSV UTF-8” or XLSX."
        )
        warnings.append(remark("guessed_encoding", said, encoding=encoding).at())
    try:
        text = data.decode(encoding).lstrip("\ufeff").rstrip("\x00\x1a")
    except UnicodeDecodeError as error:
        row = error.object[: error.start].count(b"\n") + 1
        said = f"This file is not text, or its {encoding.upper()} is damaged. {KINDS}"
        raise InvalidDeck([remark("wrong_kind", said).at(row)]) from None
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
