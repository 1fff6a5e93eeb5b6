"""Telling a file's kind by its content, and cutting it into sheets."""

import re

from gamenight.decks.files import delimited, json_cards, workbook
from gamenight.decks.files.sheet import Sheet
from gamenight.decks.files.text import decode
from gamenight.decks.refusal import KINDS, InvalidDeck
from gamenight.games.deck_format import Columns, Note

_LINE_END = re.compile(r"\r\r\n|\r\n?")
# Comes along with a table copied from a chat or a web page.
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_OTHER_KINDS = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"{\\rtf": "rich text",
    b"\x1f\x8b": "an archive",
    b"<?xml": "XML",
    b"<!DOCTYPE": "a web page",
    b"<!doctype": "a web page",
    b"<html": "a web page",
}


def sheets(data: bytes, columns: Columns, warnings: list[Note]) -> list[Sheet]:
    if workbook.is_workbook(data):
        return workbook.sheets(data, warnings)
    for opening, kind in _OTHER_KINDS.items():
        if data.startswith(opening):
            raise InvalidDeck.because("wrong_kind", f"This file is {kind}. {KINDS}")
    text = decode(data, warnings).lstrip("\ufeff").rstrip("\x00\x1a")
    text = _CODE_FENCE.sub("", _LINE_END.sub("\n", text))
    if not text.strip():
        raise InvalidDeck.because("empty_file", "The file is empty.")
    if json_cards.is_json(text):
        return [json_cards.sheet(text, columns, warnings)]
    return delimited.sheets(text)
