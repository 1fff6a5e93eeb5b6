"""A workbook that gives each column a sheet of its own."""

from collections.abc import Sequence

from gamenight.decks.files.header import Header, Headings
from gamenight.decks.files.sheet import Line, Sheet
from gamenight.games.deck_format import Columns, Layout

# Further down, "texts" is a card.
_MAX_TITLE_ROWS = 2


def headers(
    sheets: Sequence[Sheet], tops: Sequence[list[Line]], columns: Columns
) -> list[Header | None]:
    """Each sheet's header, from its first rows. There is none unless they have every column."""
    headings, wanted = Headings(columns), columns.separable
    found = [
        _named(sheet, top, headings, wanted) or _headed(top, headings, wanted)
        for sheet, top in zip(sheets, tops, strict=True)
    ]
    held = {name for header in found if header for name in header.places}
    return found if held == set(wanted) else []


def _named(
    sheet: Sheet, top: list[Line], headings: Headings, wanted: Sequence[str]
) -> Header | None:
    """A sheet that is named for its column may head it "text", or not at all."""
    name = headings.meaning(sheet.name or "")
    if not name or name not in wanted or not top:
        return None
    layout = Layout((name,))
    for above, line in enumerate(top[: _MAX_TITLE_ROWS + 1]):
        for heading, places in headings.places(line.cells).items():
            if heading == name or heading not in wanted:
                return Header(line, layout, {name: places}, top[:above])
    lengths = [sum(map(len, cells)) for cells in zip(*(line.cells for line in top), strict=True)]
    return Header(Line(0, [""] * len(lengths)), layout, {name: [lengths.index(max(lengths))]})


def _headed(top: list[Line], headings: Headings, wanted: Sequence[str]) -> Header | None:
    for above, line in enumerate(top):
        named = headings.places(line.cells)
        if places := {name: named[name] for name in wanted if name in named}:
            return Header(line, Layout(tuple(places)), places, top[:above])
    return None
