"""From the bytes of a text file to its text."""

import codecs

import regex

from gamenight.decks.refusal import KINDS, InvalidDeck
from gamenight.games.deck_format import Note, remark

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What Excel calls CSV, CSV (Macintosh) and CSV (MS-DOS). The first wins a tie.
_WESTERN = ("cp1252", "mac_roman", "cp850")
_SAMPLE = 100_000
_CONTROL = regex.compile(r"[\x00-\x08\x0e-\x19]")
_STRAY_BYTES = regex.compile(r"[\udc80-\udcff]+")
_UNLIKELY_IN_WESTERN_TEXT = regex.compile(
    r"[^\x00-\x7f\xa0¡¿«»°€£©®…‘’“”„–—ßÀ-ÏÑ-ÖØ-Üà-ïñ-öø-üÿŒœ]"
    r"|(?<=\p{Ll})[À-ÜŒ]|(?<=\p{L})[«»°€£©®…“”„¡¿](?=\p{L})|\b[ÕÒÓ]"
)
_FOREIGN_RUN = regex.compile(rb"[\x80-\xff]{4}")


def decode(data: bytes, warnings: list[Note]) -> str:
    """The file's text, with one kind of line end."""
    text = _unicode(data)
    if text is None:
        _require_text(data[:_SAMPLE].decode("latin-1"))
        text = _legacy(data, warnings)
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    _require_text(text[:_SAMPLE])
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _require_text(sample: str) -> None:
    if len(_CONTROL.findall(sample)) > len(sample) / 50:
        raise InvalidDeck.because(
            "wrong_kind", f"This file is neither text nor a workbook. {KINDS}"
        )


def _unicode(data: bytes) -> str | None:
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide)
        except UnicodeDecodeError:
            damaged = f"This file is not text, or its {wide.upper()} is damaged."
            raise InvalidDeck.because("wrong_kind", f"{damaged} {KINDS}") from None
    text = data.decode("utf-8", "surrogateescape")
    strays = len(text) - len(data.decode("utf-8", "ignore"))
    if strays * 2 > len(text) - len(text.encode("ascii", "ignore")):
        return None
    # A line added to a UTF-8 file by an older editor leaves a few Windows-1252 bytes.
    return _STRAY_BYTES.sub(
        lambda run: run[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace"), text
    )


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if abs(even - odd) > min(len(data), _SAMPLE) / 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _legacy(data: bytes, warnings: list[Note]) -> str:
    sample = data[:_SAMPLE]
    encoding = _other_script(sample) or min(
        _WESTERN,
        key=lambda name: len(_UNLIKELY_IN_WESTERN_TEXT.findall(sample.decode(name, "replace"))),
    )
    if encoding != _WESTERN[0]:
        said = (
            "The file does not say how it is encoded, and was read as {encoding}. "
            "If letters look wrong, save the file as “CSV UTF-8” or XLSX."
        )
        warnings.append(remark("guessed_encoding", said, encoding=encoding).at())
    return data.decode(encoding, "replace")


def _other_script(sample: bytes) -> str | None:
    """A detector tells scripts apart well, but not the Western code pages on a short text."""
    if len(_FOREIGN_RUN.findall(sample)) < 3:
        return None
    import charset_normalizer  # Slow to load, and seldom needed.

    best = charset_normalizer.from_bytes(sample.rpartition(b"\n")[0] or sample).best()
    return best.encoding if best else None
