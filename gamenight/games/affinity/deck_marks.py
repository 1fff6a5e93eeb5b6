"""A deck file's feelings and family marks. A fault in them never refuses a file."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from gamenight.games.affinity.cards import SentenceCard, short_of_feelings
from gamenight.games.affinity.views import Emotion
from gamenight.games.deck_format import YES_OR_NO, Entry, Note, Row, listed, remark
from gamenight.games.spelling import letters

FEELINGS = tuple(emotion.value for emotion in Emotion)
COLUMNS = (*FEELINGS, "family")

_FEELING = re.compile(r"([0-3])(?:[.,]0+)?")


def read(row: Row) -> dict[str, Any]:
    """The row's good marks, as a card's fields."""
    marks = {name: int(good[1]) for name in FEELINGS if (good := _FEELING.fullmatch(row[name]))}
    return marks | ({"family": False} if _family(row) == "no" else {})


def cells(card: SentenceCard) -> dict[str, str]:
    felt = {emotion.value: str(card.feelings.get(emotion, "")) for emotion in Emotion}
    return felt | {"family": "no" if card.family is False else ""}


def review(entries: Sequence[Entry[SentenceCard]]) -> Iterator[Note]:
    rows = [entry.row for entry in entries]
    yield from bad_values([row for row in rows if "text" in row.cells])
    yield from _beside_columns([row for row in rows if "text" not in row.cells])
    cards = [entry.card for entry in entries]
    if any(card.feelings for card in cards):
        said = "Bots need a feeling above 0 on {least} {column} cards, and this deck has {found}."
        for short in short_of_feelings(cards):
            yield remark(
                "too_few_feelings", said, least=short.least, column=short.part, found=short.found
            ).at()


def _family(row: Row) -> str | None:
    return YES_OR_NO.get(letters(row["family"])) if row["family"] else "yes"


def bad_values(rows: Sequence[Row]) -> Iterator[Note]:
    for name in FEELINGS:
        if bad := [row for row in rows if row[name] and not _FEELING.fullmatch(row[name])]:
            first, names = bad[0], listed(row.name for row in bad)
            said = "“{text}” is not a feeling, and was not read. Write 0, 1, 2 or 3. Rows: {rows}."
            yield first.note(name, remark("not_a_feeling", said, text=first[name], rows=names))
    if bad := [row for row in rows if not _family(row)]:
        text, names = bad[0]["family"], listed(row.name for row in bad)
        said = "“{text}” is not a family mark, and was not read. Write yes or no. Rows: {rows}."
        yield bad[0].note("family", remark("not_yes_or_no", said, text=text, rows=names))


def _beside_columns(rows: Sequence[Row]) -> Iterator[Note]:
    for name in COLUMNS:
        if first := next((row for row in rows if row[name]), None):
            said = "This column was not read. It needs a card a row, under part and text."
            yield first.note(name, remark("unread_feelings", said))
