"""A deck file's feelings. A fault in them is only a warning, since people can play without."""

import re
from collections.abc import Iterator, Sequence

from gamenight.games.affinity.cards import SentenceCard, short_of_feelings
from gamenight.games.affinity.views import Emotion
from gamenight.games.deck_format import Entry, Note, Row, listed, remark

SPELLINGS: dict[str, tuple[str, ...]] = {
    Emotion.BEAUTIFUL.value: ("beau",),
    Emotion.FUN.value: ("drôle",),
    Emotion.CREEPY.value: ("glauque",),
    Emotion.SAD.value: ("triste",),
}

_FEELING = re.compile(r"([0-3])(?:[.,]0+)?")


def read(row: Row) -> dict[str, int]:
    """The row's good feelings, by column."""
    return {name: int(good[1]) for name in SPELLINGS if (good := _FEELING.fullmatch(row[name]))}


def review(entries: Sequence[Entry[SentenceCard]]) -> Iterator[Note]:
    rows = [entry.row for entry in entries]
    yield from _bad_values([row for row in rows if "text" in row.cells])
    yield from _beside_columns([row for row in rows if "text" not in row.cells])
    cards = [entry.card for entry in entries]
    if any(card.feelings for card in cards):
        said = "Bots need a feeling above 0 on {least} {column} cards, and this deck has {found}."
        for short in short_of_feelings(cards):
            yield remark(
                "too_few_feelings", said, least=short.least, column=short.part, found=short.found
            ).at()


def _bad_values(rows: Sequence[Row]) -> Iterator[Note]:
    for name in SPELLINGS:
        if bad := [row for row in rows if row[name] and not _FEELING.fullmatch(row[name])]:
            first, names = bad[0], listed(row.name for row in bad)
            said = "“{text}” is not a feeling, and was not read. Write 0, 1, 2 or 3. Rows: {rows}."
            yield first.note(name, remark("not_a_feeling", said, text=first[name], rows=names))


def _beside_columns(rows: Sequence[Row]) -> Iterator[Note]:
    for name in SPELLINGS:
        if first := next((row for row in rows if row[name]), None):
            said = "This column was not read. Feelings need a card a row, under part and text."
            yield first.note(name, remark("unread_feelings", said))
