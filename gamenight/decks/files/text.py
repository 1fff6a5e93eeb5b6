"""From the bytes of a text file to its text."""

import chardet

from gamenight.decks.refusal import KINDS, InvalidDeck
from gamenight.games.deck_format import Note, remark

# Unicode, and what Excel calls CSV.
_USUAL = ("utf-", "cp1252")
# These are written in ASCII, and would change a plain "Tom+Caroline".
_DISGUISED = ("utf-7", "hz")


def decode(data: bytes, warnings: list[Note]) -> str:
    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        compat_names=False,
        exclude_encodings=_DISGUISED,
    )
    # chardet names none for what starts as another kind of file does, such as a title "BMW night".
    encoding = found["encoding"] or "utf-8"
    if not encoding.startswith(_USUAL):
        said = (
            "The file does not say how it is encoded, and was read as {encoding}. "
            "If letters look wrong, save the file as “CSV UTF-8” or XLSX."
        )
        warnings.append(remark("guessed_encoding", said, encoding=encoding).at())
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        said = f"This file is neither text nor a workbook, or its {encoding.upper()} is damaged."
        raise InvalidDeck.because("wrong_kind", f"{said} {KINDS}") from None
