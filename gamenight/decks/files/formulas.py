"""Keeping a spreadsheet from running a text as a formula, and undoing that on the way back."""

import unicodedata

_STARTS = ("=", "+", "-", "@")


def inert(text: str) -> str:
    """A leading apostrophe makes a spreadsheet take the cell as text."""
    return f"'{text}" if _is_risky(text) else text


def as_typed(cell: str) -> str:
    """The text that `inert` was given."""
    text = cell.lstrip()
    return text[1:] if text.startswith("'") and _is_risky(text) else cell


def _is_risky(text: str) -> bool:
    """Also behind apostrophes of its own, so that they survive the round trip."""
    return unicodedata.normalize("NFKC", text.lstrip("'")).lstrip().startswith(_STARTS)
