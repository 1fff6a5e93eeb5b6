"""Matters of taste in a deck of sentence cards, and the gaps in its columns."""

import re
from collections.abc import Iterator, Sequence

from gamenight.games.affinity.cards import Part, SentenceCard
from gamenight.games.deck_format import Entry, Note, Row, excerpt, listed, remark
from gamenight.games.spelling import letters
from gamenight.languages import languages

_GIVEAWAYS = (re.escape(word) for each in languages().values() for word in each.giveaways)
# Accents count: “schon” is not “schön”.
_EMOTION = re.compile(rf"\b({'|'.join(_GIVEAWAYS)})(?![\w-])")
_FULL_STOP = re.compile(r"(?<!\.)[.。]$")


def review(entries: Sequence[Entry[SentenceCard]]) -> Iterator[Note]:
    yield from _giveaways_and_twins(entries)
    for part in Part:
        for row in blanks(entries, part)[0]:
            yield from row.gaps([part.value])
        if part is not Part.END:
            yield from _full_stops([entry for entry in entries if entry.card.part is part])


def blanks(entries: Sequence[Entry[SentenceCard]], part: Part) -> tuple[list[Row], list[Row]]:
    """The rows that leave a part's column empty: those above its last card, and those below."""
    rows = {entry.row.name: entry.row for entry in entries if part in entry.row.cells}.values()
    last = {row.sheet: row.number for row in rows if row[part]}
    empty = [row for row in rows if not row[part]]
    return (
        [row for row in empty if row.number < last.get(row.sheet, 0)],
        [row for row in empty if row.number > last.get(row.sheet, 0)],
    )


def _giveaways_and_twins(entries: Sequence[Entry[SentenceCard]]) -> Iterator[Note]:
    first_with: dict[tuple[Part, str], Entry[SentenceCard]] = {}
    for entry in entries:
        text = entry.card.text
        first = first_with.setdefault((entry.card.part, letters(text) or text), entry)
        if first is not entry:
            said = "This card is almost the same as row {row}."
            yield entry.note(remark("almost_repeated", said, row=first.row.name))
        if emotion := _EMOTION.search(text.lower()):
            said = "“{text}” names an emotion, which gives it away."
            yield entry.note(remark("names_an_emotion", said, text=emotion[0]))


def _full_stops(entries: Sequence[Entry[SentenceCard]]) -> Iterator[Note]:
    if stopped := [entry for entry in entries if _FULL_STOP.search(entry.card.text)]:
        first, rows = stopped[0], listed(entry.row.name for entry in stopped)
        said = "“{text}” ends in a full stop, which will show in mid-sentence. Rows: {rows}."
        yield first.note(remark("full_stop", said, text=excerpt(first.card.text), rows=rows))
